import { quantile } from "simple-statistics";
import { type WordSpace } from "../../model/word-space";
import { Shortlist } from "../../numeric/shortlist";
import { cosine } from "../../numeric/vectors";
import { hasChanged } from "./score";
import type { ChangeTable } from "./table";

const PEERS = 60;
const FEWEST_PEERS = 20;
/** Peers may be this much more or less frequent: the distance between logarithms of their counts. */
const PEER_REACH = 1.5;

export interface Range {
  low: number;
  high: number;
}

/**
 * For each period, the similarities to the reference period between which nine in ten words fall
 * that are as frequent in both periods and show no evidence of change. Null where there are too few.
 */
export function similarityBand(
  table: ChangeTable,
  space: WordSpace,
  word: string,
  reference: number,
): (Range | null)[] {
  const still = table.words
    .filter((change) => change.word !== word && !hasChanged(change))
    .map((change) => change.word)
    .filter((peer) => space.row(peer, reference) >= 0);
  const apart = (peer: string, period: number): number =>
    Math.log(space.count(peer, period) / space.count(word, period));
  return space.periods.map((_, period) => {
    if (space.row(word, period) < 0 || space.row(word, reference) < 0) return null;
    if (period === reference) return { low: 1, high: 1 };
    const peers = new Shortlist<string>(PEERS);
    for (const peer of still) {
      const distance = Math.hypot(apart(peer, period), apart(peer, reference));
      if (distance <= PEER_REACH) peers.add(peer, -distance);
    }
    if (peers.items.length < FEWEST_PEERS) return null;
    const similarities = peers.items.map((peer) =>
      cosine(space.vector(peer, period)!, space.vector(peer, reference)!),
    );
    return { low: quantile(similarities, 0.05), high: quantile(similarities, 0.95) };
  });
}
