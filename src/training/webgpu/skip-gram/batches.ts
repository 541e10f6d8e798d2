import { deriveSeed } from "../../../numeric/random";
import type { Round } from "../../backend";
import { cutEvenly, tokensIn } from "../../text";

/** The most windows that see the same weights. Batches of 32,768 learn worse vectors. */
export const LARGEST_BATCH = 4096;
const SMALLEST_BATCH = 32;
/** A short round has smaller batches, or its frequent words would take too few steps. */
const BATCHES_A_ROUND = 128;
/** A row that a batch hits more often than this moves by the mean of its steps, times this. */
export const FULL_HITS = 16;
/** The text that a worker samples at a time, while the GPU trains on the part before. */
export const PART_TOKENS = 1 << 19;

/** A stretch of a round, which is sampled and uploaded as one. */
export interface RoundPart extends Round {
  batchSize: number;
}

/**
 * Windows at every `spacing`th position from `first`. They lie far apart, so that a batch is a fair
 * sample of the text and no topic's words crowd it.
 */
export interface WindowBatch {
  windows: number;
  first: number;
  spacing: number;
  seed: number;
  rate: number;
}

function rateAt({ rateFrom, rateTo }: Round, share: number): number {
  return rateFrom + (rateTo - rateFrom) * share;
}

export function splitRound(round: Round): RoundPart[] {
  const tokens = tokensIn(round.text);
  const count = Math.ceil(tokens / PART_TOKENS);
  const batchSize = Math.min(
    LARGEST_BATCH,
    Math.max(SMALLEST_BATCH, Math.floor(tokens / BATCHES_A_ROUND)),
  );
  return cutEvenly(round.text, count).map((text, index) => ({
    text,
    seed: deriveSeed(round.seed, index),
    rateFrom: rateAt(round, index / count),
    rateTo: rateAt(round, (index + 1) / count),
    batchSize,
  }));
}

/** `length` is that of the part's sampled text. */
export function batchesOf(part: RoundPart, length: number): WindowBatch[] {
  const spacing = Math.ceil(length / part.batchSize);
  return Array.from({ length: spacing }, (_, first) => ({
    windows: Math.ceil((length - first) / spacing),
    first,
    spacing,
    seed: part.seed,
    rate: rateAt(part, first / spacing),
  }));
}
