import { krippendorffAlpha } from "../../numeric/statistics/proportions";
import type { Inventory } from "./inventory";

export interface Agreement<Passage = string> {
  /** The uses that both coders gave a sense. */
  pairs: number;
  /** From the codes as they were before any disagreement was settled. */
  alpha?: number;
  /** The second coder's uses that the first has yet to code. */
  waiting: number;
  disagreements: { passage: Passage; first: number | null; second: number | null }[];
}

export function agreementOf({ codes, second }: Inventory): Agreement | undefined {
  if (second.length === 0) return;
  const own = new Map(codes.filter(({ stale }) => !stale).map(({ use, sense }) => [use, sense]));
  const live = second.filter(({ stale }) => !stale);
  const both = live
    .filter(({ use }) => own.has(use))
    .map(({ use, sense, settled }) => ({
      passage: use,
      first: settled === undefined ? own.get(use)! : settled,
      second: sense,
      settled,
    }));
  const clear = both.filter(({ first, second }) => first !== null && second !== null);
  return {
    pairs: clear.length,
    alpha: krippendorffAlpha(
      clear.map(({ first, second }): [number | null, number | null] => [first, second]),
    ),
    waiting: live.length - both.length,
    disagreements: both.filter(
      ({ first, second, settled }) => first !== second && settled === undefined,
    ),
  };
}
