import type { DocumentDate } from "../corpus";
import { type Division, selectorWithYears } from "../periods";
import type { Text } from "../text/text";
import { familiesOf } from "./families";

export interface ListedDocument {
  /** Its number in the corpus. */
  document: number;
  name: string;
  date: DocumentDate;
  tokens: number;
}

/** A document that is left out, and the one that is counted in its place. */
export interface Copy {
  copy: ListedDocument;
  original: ListedDocument;
}

/** Those among the documents that pass the division's filters, the furthest from its original first. */
export function copiesIn(text: Text, division: Division): Copy[] {
  const { documents } = text.corpus;
  const listed = (document: number): ListedDocument => {
    const { name, date, tokens } = documents.at(document);
    return { document, name: text.shortName(name), date, tokens };
  };
  const delay = ({ copy, original }: Copy): number => copy.date.from - original.date.from;
  return familiesOf(documents, selectorWithYears(documents, division))
    .map((family) => family.map(listed))
    .flatMap(([original, ...copies]) => copies.map((copy) => ({ copy, original })))
    .sort((a, b) => delay(b) - delay(a));
}
