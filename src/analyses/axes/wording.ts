import { spoken } from "../../corpus/periods";
import { rounded, spokenP } from "../../numeric/statistics/significance";
import type { Cell } from "../../ports/csv";
import { BAND, type Drift, FEWEST_DOCUMENTS, type PeriodMean, type Progression } from "./course";

/** A query's scores through time, beside those of the texts as a whole. */
export interface Followed extends Progression {
  label: string;
  course: PeriodMean[];
  ordinary: PeriodMean[];
}

/** What is found without one word of a pole. */
export interface Dropped extends Progression {
  word: string;
}

export interface AxisVerdict {
  headline: string;
  detail: string;
  cautions: string[];
}

export const BAND_MEANS = `The band is a ${100 * BAND}% interval, from leaving out each document in turn. A period needs ${FEWEST_DOCUMENTS} documents.`;

/** `ends` name the low end and the high one, and `labels` the periods. */
export function describeProgression(
  { drift, swing }: Progression,
  [low, high]: string[],
  labels: string[],
): string {
  if (swing) {
    const [lower, higher] = swing.periods.map((period) => spoken(labels[period]));
    return `lies nearer “${high}” in ${higher} than in ${lower}, but shows no steady trend`;
  }
  return {
    up: `moves towards “${high}”`,
    down: `moves towards “${low}”`,
    along: "moves only as the texts as a whole do",
    still: "shows no clear trend",
    untested: "has too few uses for a trend",
  }[drift];
}

/** For a caption, so that a saved figure says what its axis is. */
export function describePoles({ poles: [low, high] }: { poles: string[][] }): string {
  return `from “${low.join(", ")}” to “${high.join(", ")}”`;
}

export function describeEmotionDrift(drift: Drift): string {
  return {
    up: "rises",
    down: "falls",
    along: "as the texts do",
    still: "unclear",
    untested: "too few uses",
  }[drift];
}

/** Whether the same is found of the word itself, with at least half of any movement. */
export function agrees(whole: Progression, without: Progression): boolean {
  const claim = ({ drift }: Progression): Drift => (drift === "along" ? "still" : drift);
  if (claim(whole) !== claim(without)) return false;
  const { swing } = whole;
  if (
    swing &&
    !(
      without.swing?.periods.some((period, at) => period === swing.periods[at]) &&
      without.swing.change >= swing.change / 2
    )
  )
    return false;
  const moves = whole.drift === "up" || whole.drift === "down";
  return !moves || without.trend!.change / whole.trend!.change >= 0.5;
}

/** `labels` are the periods'. */
export function verdictOnAxis(
  followed: Followed,
  { ends, dropped }: { ends: string[]; dropped: Dropped[] },
  labels: string[],
): AxisVerdict {
  const { label, trend, course, swing } = followed;
  const headline = `“${label}” ${describeProgression(followed, ends, labels)}`;
  if (!trend)
    return {
      headline,
      detail: `That takes ${FEWEST_DOCUMENTS} documents in each of two periods.`,
      cautions: [],
    };
  const [first, last] = [course[0], course.at(-1)!].map(({ period }) => spoken(labels[period]));
  const change = `${trend.change > 0 ? "+" : "−"}${Math.abs(trend.change).toFixed(2)}`;
  const others = dropped.filter((one) => !agrees(followed, one)).map(({ word }) => `“${word}”`);
  const holds =
    dropped.length > 0 && others.length === 0
      ? " Dropping any one pole word gives the same answer."
      : "";
  const swung = swing
    ? `the two periods differ by ${swing.change.toFixed(2)} standard deviations (${spokenP(swing.p)}, allowing for all pairs of periods), and `
    : "";
  return {
    headline,
    detail: `Against the texts as a whole, ${swung}its trend from ${first} to ${last} is ${change}${swing ? "" : " standard deviations"} (${spokenP(trend.p)}).${holds}`,
    cautions:
      others.length > 0
        ? [`The answer changes, or loses half its size, without ${others.join(" or ")}.`]
        : [],
  };
}

/** `heading` names what each is of, such as a query or an emotion. */
export function courseSheet(heading: string, all: Followed[], labels: string[]): Cell[][] {
  return [
    [heading, ..."period value low high documents whole_texts finding trend trend_p".split(" ")],
    ...all.flatMap(({ label, course, ordinary, drift, trend }) =>
      course.map(({ period, value, low, high, documents }) => [
        ...[label, labels[period], ...[value, low, high].map(rounded), documents],
        rounded(ordinary.find((one) => one.period === period)?.value),
        ...[drift, rounded(trend?.change), rounded(trend?.p)],
      ]),
    ),
  ];
}

export function droppedSheet(all: (Followed & { dropped: Dropped[] })[]): Cell[][] {
  return [
    "query without finding trend trend_p swing swing_p agrees".split(" "),
    ...all.flatMap((whole) =>
      whole.dropped.map((one) => [
        ...[whole.label, one.word, one.drift],
        ...[one.trend?.change, one.trend?.p, one.swing?.change, one.swing?.p].map(rounded),
        agrees(whole, one),
      ]),
    ),
  ];
}

/** The same queries along two axes, in the periods that have both. */
export function mapSheet(across: Followed[], up: Followed[], labels: string[]): Cell[][] {
  return [
    "query period x x_low x_high y y_low y_high documents".split(" "),
    ...across.flatMap(({ label, course }, query) =>
      course.map((x, at) => [
        ...[label, labels[x.period]],
        ...[x, up[query].course[at]].flatMap(({ value, low, high }) =>
          [value, low, high].map(rounded),
        ),
        x.documents,
      ]),
    ),
  ];
}
