import { groupBy } from "../../numeric/indices";
import type { CorpusDocument } from "../corpus";

/** The member of a family that counts is of the earliest year, and of those the least garbled. */
function byStanding(a: CorpusDocument, b: CorpusDocument): number {
  return a.date.from - b.date.from || a.unknown - b.unknown;
}

/** Each family's members, the one that counts first. */
export function familiesOf(documents: CorpusDocument[]): CorpusDocument[][] {
  const members = documents.filter(({ family }) => family !== undefined);
  return [...groupBy(members, ({ family }) => family).values()]
    .filter((family) => family.length > 1)
    .map((family) => family.sort(byStanding));
}

/** By family: the number of the wanted member that counts, or -1. */
export function originalsOf(
  documents: CorpusDocument[],
  isWanted: (candidate: CorpusDocument) => boolean = () => true,
): Int32Array {
  const originals = new Int32Array(documents.length).fill(-1);
  documents.forEach((one, at) => {
    if (one.family === undefined || !isWanted(one)) return;
    const best = originals[one.family];
    if (best < 0 || byStanding(one, documents[best]) < 0) originals[one.family] = at;
  });
  return originals;
}
