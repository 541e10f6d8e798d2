import { groupBy } from "../../numeric/indices";
import type { CorpusDocument } from "../corpus";

/** Each family's members, the one that counts first: of the earliest year, and of those the least garbled. */
export function familiesOf(documents: CorpusDocument[]): CorpusDocument[][] {
  const members = documents.filter(({ family }) => family !== undefined);
  return [...groupBy(members, ({ family }) => family).values()]
    .filter((family) => family.length > 1)
    .map((family) => family.sort((a, b) => a.date.from - b.date.from || a.unknown - b.unknown));
}
