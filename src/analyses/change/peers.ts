import { quantile } from "simple-statistics";
import { range } from "../../numeric/indices";

/** About how many words are each other's peers. */
const PEERS = 250;

export interface Likeness {
  uses: number;
  register: number;
}

/** The sizes that half of some words stay under, and that nine in ten do. */
export interface Usual {
  middle: number;
  high: number;
}

/** Words like one another in frequency and register, from the least of each. It names no word. */
export type Peers = (Likeness & Usual)[];

export function peersOf(words: (Likeness & { size: number })[]): Peers {
  const bands = Math.max(1, Math.round(Math.sqrt(words.length / PEERS)));
  const cut = (some: typeof words, by: keyof Likeness): (typeof words)[] => {
    const sorted = some.toSorted((a, b) => a[by] - b[by]);
    const at = (band: number): number => Math.round((band * sorted.length) / bands);
    return range(0, sorted.length && bands).map((band) => sorted.slice(at(band), at(band + 1)));
  };
  return cut(words, "uses").flatMap((band) =>
    cut(band, "register").map((alike) => {
      const sizes = alike.map(({ size }) => size);
      const [middle, high] = quantile(sizes, [0.5, 0.9]);
      return { uses: band[0].uses, register: alike[0].register, middle, high };
    }),
  );
}

export function usualFor(peers: Peers, { uses, register }: Likeness): Usual {
  const from = (peers.findLast((band) => band.uses <= uses) ?? peers[0])?.uses;
  const band = peers.filter((alike) => alike.uses === from);
  const { middle = 0, high = 0 } =
    band.findLast((alike) => alike.register <= register) ?? band[0] ?? {};
  return { middle, high };
}
