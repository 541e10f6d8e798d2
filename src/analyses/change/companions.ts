import { Shortlist } from "../../numeric/shortlist";
import { directionCosine } from "./directions";
import { hasChanged } from "./score";
import type { ChangeTable, WordChange } from "./table";

const COMPANIONS = 12;
/** The cosine from which two words moved the same way. */
const SAME_WAY = 0.7;
const LEADERS = 400;
const CLUSTERS = 6;
const SMALLEST_CLUSTER = 4;

/** The words that changed in the same direction at about the same time, most alike first. */
export function companionsOf(words: WordChange[], change: WordChange): WordChange[] {
  if (!hasChanged(change)) return [];
  const best = new Shortlist<WordChange>(COMPANIONS);
  for (const other of words) {
    if (other.word === change.word || !hasChanged(other)) continue;
    if (Math.abs((other.timing?.cut ?? 0) - (change.timing?.cut ?? 0)) > 1) continue;
    const likeness = directionCosine(change.direction, other.direction);
    if (likeness >= SAME_WAY) best.add(other, likeness);
  }
  return best.items;
}

/** The largest sets of companions near the top of the list. No word is in two. */
export function clustersOf({ words }: ChangeTable): WordChange[][] {
  let left = words.filter(({ finding }) => finding === "large").slice(0, LEADERS);
  const clusters: WordChange[][] = [];
  while (clusters.length < CLUSTERS) {
    const largest = left
      .map((change) => [change, ...companionsOf(left, change)])
      .reduce((best, next) => (next.length > best.length ? next : best), []);
    if (largest.length < SMALLEST_CLUSTER) break;
    clusters.push(largest);
    left = left.filter((change) => !largest.includes(change));
  }
  return clusters.sort(([a], [b]) => (a.timing?.cut ?? 0) - (b.timing?.cut ?? 0));
}
