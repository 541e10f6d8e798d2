import type { DocumentDate } from "../../corpus/corpus";
import { solve } from "../../numeric/decompositions";
import { gram, rowOf, scaleRow, stack, transpose } from "../../numeric/rows";
import { type Calendar, type Odds, placeOf, probabilityOf } from "./calendar";
import { type Evidence, MODELS } from "./evidence";
import { LONGEST_EXCERPT, SHORTEST_EXCERPT } from "./excerpts";
import { type Slot, smoother } from "./slots";

/**
 * Naive Bayes is far too sure of itself. So the models' scores are weighted and pooled into a
 * probability for each slot, which is then spread over the years by a mixture of widths. Weights
 * and mixture vary with the passage's length, and are fitted to passages of withheld works.
 *
 * The parameters: MODELS weights and the widths' logits, for the shortest passages and the longest.
 */
export type Calibration = Float64Array;

export interface Lesson extends Evidence {
  date: DocumentDate;
  /** The share of its probability that lies on all years alike, whatever the calibration. */
  foreign: number;
}

/** As shares of the whole span of time. */
const WIDTHS = [0, 1 / 100, 1 / 30, 1 / 10, 1 / 2];
const HALF = MODELS + WIDTHS.length;
const PRECISION = 0.5;
/** Excerpts of one work are much alike: together they count as no more lessons than this. */
const LESSONS_A_WORK = 4;
const MOST_STEPS = 40;

function softmax(values: Float64Array): Float64Array {
  let [top, sum] = [-Infinity, 0];
  for (const value of values) if (value > top) top = value;
  for (let i = 0; i < values.length; i++) sum += values[i] = Math.exp(values[i] - top);
  for (let i = 0; i < values.length; i++) values[i] /= sum;
  return values;
}

/** From 0 for the shortest excerpts to 1 for the longest. */
function longness(length: number): number {
  const share = Math.log(length / SHORTEST_EXCERPT) / Math.log(LONGEST_EXCERPT / SHORTEST_EXCERPT);
  return Math.min(1, Math.max(0, share));
}

function parametersFor(calibration: Calibration, length: number): Float64Array {
  const long = longness(length);
  return calibration
    .slice(0, HALF)
    .map((value, i) => value + long * (calibration[HALF + i] - value));
}

/** By slot: the models' scores, weighted as for a passage of this length. */
export function pool(
  calibration: Calibration,
  { scores, length }: Pick<Evidence, "scores" | "length">,
): Float64Array {
  const weights = parametersFor(calibration, length);
  const pooled = new Float64Array(scores.length / MODELS);
  for (let model = 0, at = 0; model < MODELS; model++)
    for (let slot = 0; slot < pooled.length; slot++) pooled[slot] += weights[model] * scores[at++];
  return pooled;
}

export function slotOdds(calibration: Calibration, evidence: Evidence): Float64Array {
  const pooled = pool(calibration, evidence);
  if (evidence.closed !== undefined) pooled[evidence.closed] = -Infinity;
  return softmax(pooled);
}

function widthOdds(calibration: Calibration, length: number): Float64Array {
  return softmax(parametersFor(calibration, length).slice(MODELS));
}

export class Calibrator {
  /** For each width and slot, the odds of the years. */
  private readonly spreads: Odds[][];
  private readonly chances = new Map<string, Float64Array>();

  constructor(
    private readonly calendar: Calendar,
    slots: Slot[],
  ) {
    const { years } = calendar;
    this.spreads = WIDTHS.map((width) => {
      const smooth = smoother(years, width * (years.at(-1)! - years[0]));
      return slots.map(({ profile }) => {
        const spread = smooth(profile);
        const total = spread.reduce((sum, value) => sum + value, 0);
        return spread.map((value) => value / total);
      });
    });
  }

  odds(calibration: Calibration, evidence: Evidence): Odds {
    const odds = new Float64Array(this.calendar.years.length);
    const ofSlots = slotOdds(calibration, evidence);
    widthOdds(calibration, evidence.length).forEach((ofWidth, width) => {
      this.spreads[width].forEach((spread, slot) => {
        const share = ofWidth * ofSlots[slot];
        if (share < 1e-12) return;
        for (let year = 0; year < odds.length; year++) odds[year] += share * spread[year];
      });
    });
    return odds;
  }

  /** Maximises the likelihood of the true dates, by Berndt, Hall, Hall and Hausman's steps. */
  fit(lessons: Lesson[], works: number): Calibration {
    const precision = PRECISION * Math.max(1, lessons.length / (works * LESSONS_A_WORK));
    const assess = (calibration: Calibration): { value: number; slopes: Float64Array[] } => {
      const slopes = lessons.map(() => new Float64Array(2 * HALF));
      let value = (-precision / 2) * calibration.reduce((sum, x) => sum + x * x, 0);
      lessons.forEach((lesson, i) => (value += this.learn(calibration, lesson, slopes[i])));
      return { value, slopes };
    };
    let calibration: Calibration = new Float64Array(2 * HALF);
    let best = assess(calibration);
    for (let step = 0; step < MOST_STEPS; step++) {
      const direction = ascent(best.slopes, calibration, precision);
      const before = best.value;
      for (let stride = 1; stride > 1e-3 && best.value === before; stride /= 3) {
        const tried = calibration.map((x, i) => Math.max(floorOf(i), x + stride * direction[i]));
        const result = assess(tried);
        if (result.value > before) [calibration, best] = [tried, result];
      }
      if (best.value - before < 1e-4 * lessons.length) break;
    }
    return calibration;
  }

  /** Gives the log-likelihood of a lesson's date, and writes its gradient into `slope`. */
  private learn(calibration: Calibration, lesson: Lesson, slope: Float64Array): number {
    const chances = this.chancesOf(lesson.date);
    const ofSlots = slotOdds(calibration, lesson);
    const ofWidths = widthOdds(calibration, lesson.length);
    const slots = ofSlots.length;
    const bySlot = new Float64Array(slots);
    const byWidth = new Float64Array(WIDTHS.length);
    let likelihood = Number.MIN_VALUE;
    for (let width = 0, at = 0; width < WIDTHS.length; width++) {
      for (let slot = 0; slot < slots; slot++) {
        const joint = ofWidths[width] * ofSlots[slot] * chances[at++];
        bySlot[slot] += joint;
        byWidth[width] += joint;
      }
      likelihood += byWidth[width];
    }
    for (let slot = 0; slot < slots; slot++)
      bySlot[slot] = bySlot[slot] / likelihood - ofSlots[slot];
    const { start, end } = placeOf(this.calendar, lesson.date);
    const own = (1 - lesson.foreign) * likelihood;
    const whole = own + (lesson.foreign * (end - start)) / this.calendar.years.length;
    const long = longness(lesson.length);
    for (let i = 0, at = 0; i < HALF; i++) {
      let sum = i < MODELS ? 0 : byWidth[i - MODELS] / likelihood - ofWidths[i - MODELS];
      if (i < MODELS)
        for (let slot = 0; slot < slots; slot++) sum += bySlot[slot] * lesson.scores[at++];
      sum *= own / whole;
      slope[i] = (1 - long) * sum;
      slope[HALF + i] = long * sum;
    }
    return Math.log(whole);
  }

  /** Widths × slots: the probability that each spread gives to a date. */
  private chancesOf(date: DocumentDate): Float64Array {
    const key = `${date.from} ${date.to}`;
    if (!this.chances.has(key)) {
      const chances = this.spreads.flat().map((odds) => probabilityOf(this.calendar, odds, date));
      this.chances.set(key, Float64Array.from(chances));
    }
    return this.chances.get(key)!;
  }
}

/**
 * No model's weight may be negative. A withheld work leaves its slot smaller than the others, and
 * differences of models can learn to find that hole, which a new text never has.
 */
function floorOf(parameter: number): number {
  return parameter % HALF < MODELS ? 0 : -Infinity;
}

/** A Newton step, with the gradients' outer products standing in for the curvature. */
function ascent(slopes: Float64Array[], from: Calibration, precision: number): Float64Array {
  const byParameter = transpose(stack(slopes));
  const gradient = from.map((value, i) =>
    rowOf(byParameter, i).reduce((sum, slope) => sum + slope, -precision * value),
  );

  from.forEach((value, i) => {
    if (value > floorOf(i) || gradient[i] > 0) return;
    // Pressed against its floor, it takes no part in this step.
    scaleRow(byParameter, i, 0);
    gradient[i] = 0;
  });
  return solve(gram(byParameter), precision, { width: 1, values: gradient }).values;
}
