import { mean, median, standardDeviation } from "simple-statistics";
import type { Corpus } from "../../corpus/corpus";
import type { ChunkReader } from "../../corpus/text/chunks";
import type { Part } from "../../corpus/text/partition";
import { range } from "../../numeric/indices";
import { addRow, products, rowCount, type Rows, zeroRows } from "../../numeric/rows";
import { pointSetOf, splitAt, squaredLength, sumCells, sumSides } from "../contexts/point-sets";
import { pointsOf, type PointSpace } from "../contexts/points";
import { type Frequencies, type Sample, sampleWords, unitsOfUses } from "../contexts/sample";
import { fitNearSpace, fitWideSpace } from "../contexts/spaces";
import { agreementOf } from "./variety";
import { capitalOf } from "./set-aside";

const SAMPLE_WORDS = 600;
const SAMPLE_USES = 64;
/** Where more of the ordinary words' uses than this have capitals, as in German, none marks a name. */
const MOST_CAPITALS = 0.35;
/** Register is learnt from these ranks: the words before them are mostly function words. */
const REGISTER_RANKS = [100, 4100];

/** All that the test of one word needs besides its uses. No date goes into the spaces. */
export interface Calibration {
  near: PointSpace;
  wide: PointSpace;
  /** Of an ordinary word: its average use's squared length in each space, and `agreementOf`. */
  ordinary: { length: number; nearLength: number; agreement: number };
  /** By word id: its share of the text. */
  rates: Float32Array;
  /** By word id: how long the words used like it are, in standard deviations. */
  registers: Float32Array;
  /** By word id: what it says of the grammar of a word beside it. */
  cues: Uint8Array;
  /** By word id: whether it is rare or a scrap. */
  odd: Uint8Array;
  /** By period: whether a capital in mid-sentence marks a name. */
  capitalsTell: boolean[];
  seed: number;
}

export interface Vocabulary extends Pick<Corpus, "counts">, Pick<Calibration, "cues" | "odd"> {
  /** By word id. */
  vectors: Rows;
  letters: number[];
}

/** The words, spread over all frequencies, that stand for the ordinary ones. */
export function ordinaryWords<Word>(words: Word[]): Word[] {
  const stride = Math.ceil(words.length / SAMPLE_WORDS);
  return words.filter((_, index) => index % stride === 0);
}

/** In a worker. `periods` has the period of each cell. */
export async function calibrate(
  chunks: ChunkReader,
  parts: Part[],
  { words, periods }: { words: Frequencies[]; periods: number[] },
  vocabulary: Vocabulary,
  seed: number,
): Promise<Calibration> {
  const { vectors, counts, cues, odd } = vocabulary;
  const cells = periods.length;
  const unitsPerCell = Math.ceil(SAMPLE_USES / cells);
  const budget = { unitsPerCell, uses: SAMPLE_USES, usesPerUnit: 1 };
  const samples = await sampleWords(chunks, parts, words, budget, seed);
  const wide = fitWideSpace(vectors, counts, samples);
  const near = fitNearSpace(vectors, counts, samples);
  const [length, nearLength] = [wide, near].map((space) => {
    const lengths = samples.map((sample) => {
      const sums = sumCells(pointSetOf(sample, pointsOf(sample, space)), cells);
      return squaredLength(sumSides(sums, splitAt(sums, 0)), 1);
    });
    return Math.max(0, median(lengths));
  });
  const agreement = median(samples.map((sample) => agreementOf(sample, wide)));
  const total = counts.reduce((sum, count) => sum + count);
  return {
    near,
    wide,
    ordinary: { length, nearLength, agreement },
    rates: Float32Array.from(counts.subarray(0, 1 << 16), (count) => count / total),
    cues,
    registers: registersOf(vocabulary),
    odd,
    capitalsTell: capitalShares(samples, periods).map((share) => share <= MOST_CAPITALS),
    seed,
  };
}

/** By period, since a language may have given up its capitals, as English and Danish did. */
function capitalShares(samples: Sample[], periods: number[]): number[] {
  const counts = range(0, Math.max(...periods) + 1).map(() => [0, 0]);
  for (const sample of samples)
    unitsOfUses(sample).forEach((unit, use) => {
      const capital = capitalOf(sample, use);
      if (capital !== undefined) counts[periods[sample.cells[unit]]][Number(capital)]++;
    });
  return counts.map(([small, capitals]) => capitals / (small + capitals) || 0);
}

/** Each word's place along the direction in which words grow longer. */
function registersOf({ vectors, letters }: Vocabulary): Float32Array {
  const ids = range(REGISTER_RANKS[0], Math.min(REGISTER_RANKS[1], rowCount(vectors)));
  if (ids.length < REGISTER_RANKS[0]) return new Float32Array(0);
  const usual = mean(ids.map((id) => letters[id]));
  const longer = zeroRows(1, vectors.width);
  for (const id of ids) addRow(longer, 0, vectors, id, letters[id] - usual);
  const { values } = products(vectors, longer);
  const places = ids.map((id) => values[id]);
  const [middle, spread] = [mean(places), standardDeviation(places)];
  return Float32Array.from(values, (place) => place && spread && (place - middle) / spread);
}
