import type { ChunkReader } from "../../corpus/text/chunks";
import type { TextJobs, WithoutChunks } from "../../corpus/text/jobs";
import type { Part } from "../../corpus/text/partition";
import { type Frequencies, sampleWords } from "../contexts/sample";
import { calibrate, type Calibration } from "./calibration";
import { profileRuns } from "./runs";
import { type Layout, testBudget, testWord, type WordTest } from "./word-test";

async function testWords(
  chunks: ChunkReader,
  parts: Part[],
  words: Frequencies[],
  layout: Layout,
  calibration: Calibration,
): Promise<WordTest[]> {
  const budget = testBudget(layout.cells.length);
  const samples = await sampleWords(chunks, parts, words, budget, calibration.seed);
  return words.map((word, i) => testWord(word, samples[i], layout, calibration));
}

export const CHANGE_JOBS = { profileRuns, calibrate, testWords };

export type ChangeJobs = TextJobs & WithoutChunks<typeof CHANGE_JOBS>;
