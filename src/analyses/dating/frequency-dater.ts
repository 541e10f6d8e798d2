import { chunk, quantile } from "simple-statistics";
import { ChunkReader } from "../../corpus/text/chunks";
import type { Part } from "../../corpus/text/partition";
import { batchesOf, scan } from "../../corpus/text/scan";
import type { Text } from "../../corpus/text/text";
import { seededRandom } from "../../numeric/random";
import type { Lane } from "../../ports/pool";
import { reporterOf, stepOf, type Task } from "../../ports/task";
import { type Accuracy, measureAccuracy, type Trial } from "./accuracy";
import { type Calendar, calendarOf } from "./calendar";
import { type Calibration, Calibrator, pool, slotOdds } from "./calibration";
import type { Dater } from "./dating";
import { type Evidence, NaiveBayes } from "./evidence";
import { holdsOutParts, readExcerpts, type Sample, sampleOf, SHORTEST_EXCERPT } from "./excerpts";
import type { DatingJobs } from "./jobs";
import { type Slot, slotsOf } from "./slots";
import { type Fit, foreignness, MEASURES } from "./typicality";
import { countUsage, type Usage } from "./usage";

/** The default classifier, as it is stored. */
export interface FrequencyModel {
  calendar: Calendar;
  slots: Slot[];
  usage: Usage;
  calibration: Calibration;
  /** The longest passage that the calibration speaks for. A longer text is cut into slices. */
  sliceWords: number;
  /** Of the study's own passages, shortest first. Format 1 lacks them. */
  fits?: Fit[];
  accuracy: Accuracy;
}

const EXCERPTS = 1500;
/** A longer text is judged by slices taken evenly from it, which add up to this. */
const MOST_WORDS = 200_000;

/** Each batch is sent all the counts, so there are few. */
const BATCHES = 4;

type Weighed = Evidence & { work: number };

/** In a worker. Counts can be taken back, so each work is tried against all the others without recounting. */
export async function weighExcerpts(
  chunks: ChunkReader,
  sample: Sample,
  {
    usage,
    slots,
    slotOf,
    spellings,
  }: { usage: Usage; slots: Slot[]; slotOf: Int32Array; spellings: string },
): Promise<Weighed[]> {
  const bayes = new NaiveBayes(usage, slots);
  const words = spellings.split("\n");
  const weighed: Weighed[] = [];
  await readExcerpts(chunks, sample, {
    words: (ids, { document, isWhole }) => bayes.withhold(ids, slotOf[document], isWhole),
    excerpts(all, work) {
      for (const ids of all) weighed.push({ ...bayes.weigh(ids.map((id) => words[id])), work });
      bayes.restore();
    },
  });
  return weighed;
}

/** In a worker. The calibration learns too, so each half of the works is tried with the other half's. */
export function calibrate(
  { calendar, slots }: Pick<FrequencyModel, "calendar" | "slots">,
  weighed: (Evidence & Omit<Trial, "odds">)[],
  { works, inParts }: { works: number; inParts: boolean },
): Pick<FrequencyModel, "calibration" | "accuracy"> {
  const lessons = weighed.map((passage) => {
    const others = weighed.filter(({ work }) => work !== passage.work);
    return { ...passage, foreign: foreignness(passage, others) };
  });
  const calibrator = new Calibrator(calendar, slots);
  const trials = [0, 1].flatMap((half) => {
    const others = lessons.filter(({ work }) => work % 2 !== half);
    const calibration = calibrator.fit(others, works / 2);
    return lessons
      .filter(({ work }) => work % 2 === half)
      .map((lesson) => ({ ...lesson, odds: calibrator.odds(calibration, lesson) }));
  });
  const accuracy = measureAccuracy(calendar, trials, inParts);
  return { calibration: calibrator.fit(lessons, works), accuracy };
}

export async function learnFrequencies(
  text: Text<DatingJobs>,
  task: Task = {},
  isLearnt: (word: number) => boolean = () => true,
): Promise<FrequencyModel> {
  const { corpus, periodOf, pool } = text;
  const calendar = calendarOf(text);
  const { slots, slotOf } = slotsOf(text, calendar);
  const usage = await countUsage(text, { slots, slotOf }, isLearnt, stepOf(task, 0, 0.25));

  const { parts, works } = sampleOf(text, EXCERPTS, seededRandom(1));
  const lessons: Parameters<typeof calibrate>[1] = [];
  const gather = (found: Weighed[]): void =>
    found.forEach((weighed) => {
      const { document } = works[weighed.work];
      lessons.push({
        ...weighed,
        date: corpus.documents.dateOf(document),
        period: periodOf[document],
      });
    });
  const small = batchesOf(parts, { wholeUnits: true });
  const batches = chunk(small, Math.ceil(small.length / BATCHES)).map((some) => some.flat());
  const learnt = { slots, slotOf, usage, spellings: corpus.words.join("\n") };
  const job = (lane: Lane<DatingJobs>, parts: Part[]): Promise<Weighed[]> =>
    lane.weighExcerpts({ parts, works }, learnt);
  const label = "Trying passages against the other documents";
  await scan(pool, { label, batches, job, gather }, stepOf(task, 0.25, 0.7));

  lessons.sort((a, b) => a.length - b.length);
  reporterOf(task)({ task: "Calibrating", done: 0.7 });
  const held = { works: works.length, inParts: holdsOutParts(text) };
  const calibrated = await pool.lane(0).calibrateDater({ calendar, slots }, lessons, held);
  const lengths = lessons.map(({ length }) => length);
  return {
    ...{ calendar, slots, usage, ...calibrated },
    sliceWords: Math.max(SHORTEST_EXCERPT, Math.round(quantile(lengths, 0.98))),
    fits: lessons.map(({ length, agreement, likeness }) => ({ length, agreement, likeness })),
  };
}

export function frequencyDater(model: FrequencyModel): Dater {
  const { calendar, slots, usage, calibration, sliceWords, fits } = model;
  const bayes = new NaiveBayes(usage, slots);
  const calibrator = new Calibrator(calendar, slots);
  return {
    classifier: "frequencies",
    calendar,
    knows: (word) => bayes.knows(word),
    date(words) {
      const slices = slicesOf(words, sliceWords);
      const evidence = meanEvidence(bayes, slices);
      const lever = leverOf(slots, slotOdds(calibration, evidence));
      const uses = new Map<string, number>();
      for (const slice of slices)
        for (const word of new Set(slice)) uses.set(word, (uses.get(word) ?? 0) + 1);
      const pulls = [...uses].map(([word, count]): [string, number] => {
        const scores = pool(calibration, { ...evidence, scores: bayes.scoresOf([word]) });
        return [word, count * scores.reduce((sum, score, slot) => sum + score * lever[slot], 0)];
      });
      const foreign = fits ? foreignness(evidence, fits) : 0;
      const odds = calibrator.odds(calibration, evidence);
      return { odds, foreign, pulls: new Map(pulls) };
    },
  };
}

function slicesOf(words: string[], longest: number): string[][] {
  const needed = Math.ceil(words.length / longest);
  const count = Math.min(needed, Math.ceil(MOST_WORDS / longest));
  return Array.from({ length: count }, (_, slice) => {
    const start = Math.floor((slice * words.length) / count);
    return words.slice(start, start + Math.ceil(words.length / needed));
  });
}

function meanEvidence(bayes: NaiveBayes, slices: string[][]): Evidence {
  const mean = bayes.weigh(slices[0]);
  slices.slice(1).forEach((slice, index) => {
    const { scores, ...fit } = bayes.weigh(slice);
    scores.forEach((score, i) => (mean.scores[i] += (score - mean.scores[i]) / (index + 2)));
    for (const measure of MEASURES) mean[measure] += (fit[measure] - mean[measure]) / (index + 2);
  });
  return mean;
}

/**
 * By slot: how far a little more score there would move the expected year. Half of the weight is
 * spread evenly, since a sure answer is moved by nothing and its words would all pull by zero.
 */
function leverOf(slots: Slot[], odds: Float64Array): Float64Array {
  const weights = odds.map((probability) => (probability + 1 / slots.length) / 2);
  const centre = weights.reduce((sum, weight, slot) => sum + weight * slots[slot].time, 0);
  return weights.map((weight, slot) => weight * (slots[slot].time - centre));
}
