import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { mean } from "simple-statistics";
import type { Dating } from "../../src/analyses/dating/dating";
import type { InputFile } from "../../src/corpus/read/input-file";
import { readTextFile } from "../../src/corpus/read/text-file";
import { type Random, seededRandom, shuffle } from "../../src/numeric/random";

export interface Sample {
  year: number;
  text: string;
}

export interface HeldOutYears {
  training: InputFile[];
  /** Whole documents, and then a passage from each of them. */
  documents: Sample[];
  passages: Sample[];
}

export interface Outcome {
  year: number;
  dating: Dating;
}

export const PASSAGE_WORDS = 100;
const DOCUMENTS_A_YEAR = 40;

export function passageOf(words: string[], random: Random): string {
  const start = Math.floor(random() * Math.max(0, words.length - PASSAGE_WORDS));
  return words.slice(start, start + PASSAGE_WORDS).join(" ");
}

/** Holds out every fifth file of a folder of YEAR.txt(.gz), with a blank line between documents. */
export async function holdOutYears(folder: string): Promise<HeldOutYears> {
  const split: HeldOutYears = { training: [], documents: [], passages: [] };
  const random = seededRandom(1);
  const names = (await readdir(folder)).filter((name) => /^\d{4}\./.test(name)).sort();
  for (const [index, path] of names.entries()) {
    const file = { path, data: new Blob([await readFile(join(folder, path))]) };
    if (index % 5 !== 2) {
      split.training.push(file);
      continue;
    }
    const year = parseInt(path);
    const documents = (await readTextFile(file))
      .split("\n\n")
      .map((text) => ({ text, words: text.split(/\s+/) }))
      .filter(({ words }) => words.length >= PASSAGE_WORDS);
    for (const { text, words } of shuffle(documents, random).slice(0, DOCUMENTS_A_YEAR)) {
      split.documents.push({ year, text });
      split.passages.push({ year, text: passageOf(words, random) });
    }
  }
  return split;
}

export function scoreOutcomes(outcomes: Outcome[]): Record<string, number> {
  const average = (measure: (outcome: Outcome) => number | boolean): number =>
    mean(outcomes.map((outcome) => Number(measure(outcome))));
  const likeliest = ({ periods }: Dating): Dating["periods"][number] =>
    periods.reduce((a, b) => (b.probability > a.probability ? b : a));
  const holds = ({ from, to }: Dating["interval"], year: number): boolean =>
    from <= year && year <= to;
  // The best constant guess there is: the median of the very years that are tested.
  const middle = outcomes.map(({ year }) => year).sort((a, b) => a - b)[outcomes.length >> 1];
  return {
    error: average(({ year, dating }) => Math.abs(dating.year - year)),
    guessError: average(({ year }) => Math.abs(middle - year)),
    right: average(({ year, dating }) => holds(likeliest(dating), year)),
    confidence: average(({ dating }) => likeliest(dating).probability),
    coverage: average(({ year, dating }) => holds(dating.interval, year)),
    warned: average(({ dating }) => dating.cautions.length > 0),
  };
}
