import type { Corpus, CorpusDocument } from "./corpus";
import { divide, type Division, selector, selectorWithYears } from "./periods";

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

export function listDocuments(
  corpus: Corpus,
  division: Division,
  { text, leftOutOnly }: DocumentSearch,
): ListedDocument[] {
  const { periodOf, straddling } = divide(corpus, division);
  const straddles = new Set(straddling);
  const tests: [Omission, (candidate: CorpusDocument, number: number) => boolean][] = [
    ["excluded", selector({ excluded: division.excluded })],
    ["filtered", selector({ filters: division.filters })],
    ["years", selectorWithYears(division)],
    ["straddling", (_, number) => !straddles.has(number)],
  ];
  const fold = (written: string): string => written.normalize("NFC").toLowerCase();
  const wanted = fold(text.trim());
  const fits = ({ name, facets }: CorpusDocument): boolean =>
    !wanted || [name, ...Object.values(facets)].some((value) => fold(value).includes(wanted));

  return corpus.documents.flatMap((candidate, number) => {
    const isUsed = periodOf[number] >= 0;
    if ((isUsed && leftOutOnly) || !fits(candidate)) return [];
    const { name, date, tokens } = candidate;
    const omission = isUsed
      ? undefined
      : (tests.find(([, passes]) => !passes(candidate, number))?.[0] ?? "copy");
    return { number, name, date, tokens, omission };
  });
}
