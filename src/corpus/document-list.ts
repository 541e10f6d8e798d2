import type { Corpus, CorpusDocument } from "./corpus";
import { divide, type Division, selector, type Selector, selectorWithYears } from "./periods";

/** Why a division leaves a document out. */
export type Omission = "excluded" | "filtered" | "years" | "straddling" | "copy";

export interface DocumentSearch {
  /** Part of a name, or of a facet's value. */
  text: string;
  leftOutOnly: boolean;
}

export interface ListedDocument extends Pick<CorpusDocument, "name" | "date" | "tokens"> {
  number: number;
  omission?: Omission;
}

/** The numbers of the documents that a search finds, and why any one is left out. */
export function findDocuments(
  { documents }: Corpus,
  division: Division,
  { text, leftOutOnly }: DocumentSearch,
): { found: number[]; omissionOf(document: number): Omission | undefined } {
  const { periodOf, straddling } = divide({ documents }, division);
  const straddles = new Set(straddling);
  const tests: [Omission, Selector][] = [
    ["excluded", selector(documents, { excluded: division.excluded })],
    ["filtered", selector(documents, { filters: division.filters })],
    ["years", selectorWithYears(documents, division)],
    ["straddling", (number) => !straddles.has(number)],
  ];
  const fold = (written: string): string => written.normalize("NFC").toLowerCase();
  const wanted = fold(text.trim());
  const holds = (value: string): boolean => fold(value).includes(wanted);
  const byFacets = documents.lists.facets.map((own) => !wanted || Object.values(own).some(holds));
  const fits = (at: number): boolean =>
    byFacets[documents.columns.facets[at]] || holds(documents.nameOf(at));
  return {
    found: documents.where((at) => !(leftOutOnly && periodOf[at] >= 0) && fits(at)),
    omissionOf: (at) =>
      periodOf[at] >= 0 ? undefined : (tests.find(([, passes]) => !passes(at))?.[0] ?? "copy"),
  };
}
