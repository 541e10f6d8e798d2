import { sum } from "simple-statistics";

export interface IterationCost {
  stage: string;
  /** The work, in words of skip-gram training at 100 dimensions, window 5 and 5 negatives. */
  words: number;
  /** Most runs have converged before it. */
  seldom?: boolean;
}

/** The work that a run which has taken `done` iterations can still expect. */
export function workLeft(work: readonly IterationCost[], done: number): number {
  const usual = work.filter(({ seldom }) => !seldom).length;
  return sum(work.slice(done, Math.max(usual, done + 3)).map(({ words }) => words));
}

/** The share of a run's expected work that its first `done` iterations are. */
export function shareDone(work: readonly IterationCost[], done: number): number {
  const past = sum(work.slice(0, done).map(({ words }) => words));
  return past / (past + workLeft(work, done));
}

export interface Footprint {
  memoryBytes: number;
  /** Of one worker's WebAssembly memory. */
  workerBytes: number;
  storageBytes: number;
}
