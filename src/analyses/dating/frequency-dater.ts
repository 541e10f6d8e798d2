import { quantile } from "simple-statistics";
import { seededRandom } from "../../numeric/random";
import type { Store } from "../../ports/store";
import { type Accuracy, measureAccuracy, type Trial } from "./accuracy";
import { type Calendar, calendarOf, type DatedCorpus } from "./calendar";
import { type Calibration, Calibrator, type Lesson, pool, slotOdds } from "./calibration";
import type { Dater } from "./dating";
import { type Evidence, NaiveBayes } from "./evidence";
import { holdsOutParts, readExcerpts, SHORTEST_EXCERPT, worksOf } from "./excerpts";
import { type Slot, slotsOf } from "./slots";
import { countUsage, type Usage } from "./usage";

/** The default classifier, as it is stored. */
export interface FrequencyModel {
  calendar: Calendar;
  slots: Slot[];
  usage: Usage;
  calibration: Calibration;
  /** The longest passage that the calibration speaks for. A longer text is cut into slices. */
  sliceWords: number;
  accuracy: Accuracy;
}

const EXCERPTS = 1500;
/** A longer text is judged by slices taken evenly from it, which add up to this. */
const MOST_WORDS = 200_000;

export async function learnFrequencies(store: Store, texts: DatedCorpus): Promise<FrequencyModel> {
  const { corpus, periodOf } = texts;
  const calendar = calendarOf(texts);
  const { slots, slotOf } = slotsOf(texts, calendar);
  const usage = await countUsage(store, texts, slotOf, slots.length);

  // Counts can be taken back, so every work is tried against all the others without recounting.
  const bayes = new NaiveBayes(usage, slots);
  const lessons: (Lesson & Omit<Trial, "odds">)[] = [];
  const sampling = { total: EXCERPTS, random: seededRandom(1) };
  const readings = readExcerpts(store, texts, worksOf(texts), sampling, (ids, work) => {
    const whole = work.end - work.start === corpus.documents[work.document].tokens;
    bayes.withhold(ids, slotOf[work.document], whole);
  });
  let works = 0;
  for await (const { work, excerpts } of readings) {
    const truth = { date: corpus.documents[work.document].date, period: periodOf[work.document] };
    for (const ids of excerpts)
      lessons.push({ ...bayes.weigh(ids.map((id) => corpus.words[id])), ...truth, work: works });
    bayes.restore();
    works++;
  }

  // The calibration learns too, so each half of the works is tried with the other half's.
  const calibrator = new Calibrator(calendar, slots);
  const trials = [0, 1].flatMap((half) => {
    const others = lessons.filter(({ work }) => work % 2 !== half);
    const calibration = calibrator.fit(others, works / 2);
    return lessons
      .filter(({ work }) => work % 2 === half)
      .map((lesson) => ({ ...lesson, odds: calibrator.odds(calibration, lesson) }));
  });
  const accuracy = measureAccuracy(calendar, trials, holdsOutParts(texts));
  const calibration = calibrator.fit(lessons, works);
  const lengths = lessons.map(({ length }) => length);
  const sliceWords = Math.max(SHORTEST_EXCERPT, Math.round(quantile(lengths, 0.98)));
  return { calendar, slots, usage, calibration, sliceWords, accuracy };
}

export function frequencyDater(model: FrequencyModel): Dater {
  const { calendar, slots, usage, calibration, sliceWords } = model;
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
      return { odds: calibrator.odds(calibration, evidence), pulls: new Map(pulls) };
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
    bayes.weigh(slice).scores.forEach((score, i) => {
      mean.scores[i] += (score - mean.scores[i]) / (index + 2);
    });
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
