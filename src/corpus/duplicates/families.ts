import { groupBy } from "../../numeric/indices";
import type { Documents } from "../documents";

/** The member of a family that counts is of the earliest year, and of those the least garbled. */
function byStanding(documents: Documents): (a: number, b: number) => number {
  const { unknown } = documents.columns;
  return (a, b) => documents.dateOf(a).from - documents.dateOf(b).from || unknown[a] - unknown[b];
}

/** Each family's wanted members, the one that counts first. */
export function familiesOf(
  documents: Documents,
  isWanted: (document: number) => boolean,
): number[][] {
  const { family } = documents.columns;
  const members = documents.where((at) => family[at] >= 0 && isWanted(at));
  return [...groupBy(members, (at) => family[at]).values()]
    .filter((members) => members.length > 1)
    .map((members) => members.sort(byStanding(documents)));
}

/** By family: the number of the wanted member that counts, or -1. */
export function originalsOf(
  documents: Documents,
  isWanted: (document: number) => boolean = () => true,
): Int32Array {
  const originals = new Int32Array(documents.length).fill(-1);
  const { family } = documents.columns;
  const compare = byStanding(documents);
  for (let at = 0; at < family.length; at++) {
    if (family[at] < 0 || !isWanted(at)) continue;
    const best = originals[family[at]];
    if (best < 0 || compare(at, best) < 0) originals[family[at]] = at;
  }
  return originals;
}
