import { readStarts } from "./addresses";
import type { ChunkReader } from "./chunks";
import { readContexts, sampleContexts } from "./contexts";
import { countParts } from "./counts";
import { countPairs } from "./phrases";
import { countNeighbours } from "./spelling-contexts";
import { compareTexts, readStretch } from "./stretches";
import { findUses } from "./uses";

/** A job as its caller sees it: the worker supplies the chunks. */
export type WithoutChunks<Jobs> = {
  [Name in keyof Jobs]: Jobs[Name] extends (
    chunks: ChunkReader,
    ...args: infer Args
  ) => infer Result
    ? (...args: Args) => Result
    : never;
};

export function withChunks<
  Jobs extends Record<string, (chunks: ChunkReader, ...args: never) => unknown>,
>(chunks: ChunkReader, jobs: Jobs): WithoutChunks<Jobs> {
  const bound = Object.entries(jobs).map(([name, job]) => [
    name,
    (...args: never) => job(chunks, ...args),
  ]);
  return Object.fromEntries(bound);
}

export const TEXT_JOBS = {
  keepChunks: (chunks: ChunkReader, bytes: number): void => chunks.keep(bytes),
  findUses,
  readContexts,
  readStarts,
  sampleContexts,
  countParts,
  countPairs,
  countNeighbours,
  readStretch,
  compareTexts,
};

export type TextJobs = WithoutChunks<typeof TEXT_JOBS>;
