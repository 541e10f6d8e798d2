import { randomNormal, range } from "d3";
import { type Random, seededRandom } from "../../numeric/random";
import { type TermTable } from "./term-table";

export const PROCESSES = ["white noise", "AR(1)", "random walk", "smooth trend"] as const;
export type Process = (typeof PROCESSES)[number];

export interface Simulation {
  process: Process;
  years: number;
  terms: number;
  seed: number;
  /** From this year on, counted from 0, 30% of the terms move by `size` deviations of the noise. */
  step?: { year: number; size: number };
}

const FIRST_YEAR = 1800;

function series(process: Process, years: number, random: Random): number[] {
  const noise = randomNormal.source(random)();
  if (process === "smooth trend") {
    const [slope, swing, phase, cycles] = [noise(), noise(), random(), 0.5 + 1.5 * random()];
    const curve = (t: number): number =>
      4 * slope * t + 2 * swing * Math.sin(2 * Math.PI * (cycles * t + phase));
    return range(0, years).map((year) => curve(year / years) + noise());
  }
  const memory = { "white noise": 0, "AR(1)": 0.7, "random walk": 1 }[process];
  // Stationary noise has a deviation of 1, and so has a walk's step.
  const shock = memory < 1 ? Math.sqrt(1 - memory ** 2) : 1;
  let value = noise();
  return range(0, years).map(() => (value = memory * value + shock * noise()));
}

/** Independent series with no break in them but the step asked for: known answers for tests and benchmarks. */
export function simulatedTable({ process, years, terms, seed, step }: Simulation): TermTable {
  const random = seededRandom(seed);
  const levels = new Float32Array(terms * years);
  for (let term = 0; term < terms; term++) {
    const jump = step && term < 0.3 * terms ? step.size * (term % 2 ? 1 : -1) : 0;
    series(process, years, random).forEach((value, year) => {
      levels[term * years + year] = 100 + value + (step && year >= step.year ? jump : 0);
    });
  }
  return {
    terms: range(0, terms).map((term) => `term${term}`),
    dates: range(FIRST_YEAR, FIRST_YEAR + years).map((year) => ({ from: year, to: year })),
    coarse: false,
    rows: range(0, years).map((date) => ({ date, words: 2e6, content: 1e6 })),
    counts: Float64Array.from(levels),
    levels,
  };
}
