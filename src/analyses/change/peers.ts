import { quantile } from "simple-statistics";
import { range } from "../../numeric/indices";

/** About how many words are each other's peers. */
const PEERS = 500;

/** The sizes that half of some words stay under, and that nine in ten do. */
export interface Usual {
  middle: number;
  high: number;
}

/** Bands of words that are about as frequent, from the fewest uses in each. It names no word. */
export type Peers = ({ uses: number } & Usual)[];

export function peersOf(words: { uses: number; size: number }[]): Peers {
  const sorted = words.toSorted((a, b) => a.uses - b.uses);
  const bands = Math.ceil(words.length / PEERS);
  const startOf = (band: number): number => Math.round((band * words.length) / bands);
  return range(0, bands).map((band) => {
    const sizes = sorted.slice(startOf(band), startOf(band + 1)).map(({ size }) => size);
    const [middle, high] = quantile(sizes, [0.5, 0.9]);
    return { uses: sorted[startOf(band)].uses, middle, high };
  });
}

export function usualFor(peers: Peers, uses: number): Usual {
  const { middle = 0, high = 0 } = peers.findLast((band) => band.uses <= uses) ?? peers[0] ?? {};
  return { middle, high };
}
