import { spanLabel, type YearSpan } from "../../corpus/years";
import type { RankCorrelation } from "../../numeric/statistics/rank-correlation";
import type { Runs } from "../../numeric/statistics/runs";
import { isPositive } from "../../numeric/statistics/significance";
import type { Observation } from "./series";
import { type ChangeTests, type SpanTests, testChange, testSpan } from "./span-tests";

/** One line of a table like the paper's Tables 2 to 6 and 10. */
export interface TestLine {
  test: "Welch" | "Runs" | "Least squares" | "Growth ratio" | "Spearman" | "Kendall";
  years: string;
  result: string;
  /** The signs of a runs test. */
  signs?: string;
  p: number | null;
  reading: string;
}

export interface TestReport {
  spans: SpanTests[];
  /** Between each span and the next. */
  changes: ChangeTests[];
  lines: TestLine[];
}

type Finding = Omit<TestLine, "test" | "years">;

const UNTESTED: Finding = {
  result: "",
  p: null,
  reading: "Not tested: there are too few values, or they do not vary.",
};

const figure = (value: number): string =>
  value.toLocaleString("en", { maximumSignificantDigits: 3, useGrouping: false }).replace("-", "−");

function welchFinding({ welch, overlap }: ChangeTests, a: SpanTests, b: SpanTests): Finding {
  if (overlap) return { ...UNTESTED, reading: "Not tested: the two spans share some years." };
  if (!welch || a.mean === null || b.mean === null) return UNTESTED;
  return {
    result: `means ${figure(a.mean)}% and ${figure(b.mean)}%, t = ${figure(welch.t)}`,
    p: welch.p,
    reading: isPositive(welch)
      ? `It is ${welch.t > 0 ? "higher" : "lower"} in ${spanLabel(b)} than in ${spanLabel(a)}.`
      : "The difference between the means could be chance.",
  };
}

function runsFinding(runs: Runs | null): Finding {
  if (!runs) return UNTESTED;
  return {
    result: `${runs.runs} runs, ${figure(runs.expected)} expected`,
    signs: runs.signs,
    p: runs.p,
    reading: isPositive(runs)
      ? "High and low values come in long stretches, not at random."
      : "High and low values could be in random order.",
  };
}

function lineFinding({ from, line, straight }: SpanTests): Finding {
  if (!line) return UNTESTED;
  const trend = isPositive(line)
    ? `A ${line.slope > 0 ? "rising" : "falling"} line explains ${Math.round(100 * line.explained)}% of the variation.`
    : "The slope could be chance.";
  return {
    result: `y = ${figure(line.intercept + line.slope * from)} ${line.slope < 0 ? "−" : "+"} ${figure(Math.abs(line.slope))} × (year ${from < 0 ? "+" : "−"} ${Math.abs(from)}), sum of squares ${figure(line.squares)}`,
    p: line.p,
    reading: straight ? `${trend} A line fits closely in ${spanLabel(straight)}.` : trend,
  };
}

function growthFinding({ growth }: SpanTests): Finding {
  if (!growth) return UNTESTED;
  const direction = isPositive(growth)
    ? "It keeps its direction from one step to the next."
    : "It turns about as often as noise would.";
  return {
    result: `median ${figure(growth.median)}, mean ${figure(growth.mean)}, ${growth.turns} turns in ${growth.ratios.length}`,
    signs: growth.pattern?.signs,
    p: growth.p,
    reading: isPositive(growth.pattern) ? `${direction} Its rate changes in phases.` : direction,
  };
}

function rankFinding(symbol: string, rank: RankCorrelation | null): Finding {
  if (!rank) return UNTESTED;
  return {
    result: `${symbol} = ${rank.coefficient.toFixed(3).replace("-", "−")}`,
    p: rank.p,
    reading: isPositive(rank)
      ? `It depends on time, and tends to ${rank.coefficient > 0 ? "rise" : "fall"}.`
      : "No dependence on time is shown.",
  };
}

/** The paper's six tests of a series over some spans, each with a plain reading. */
export function testReport(series: Observation[], years: YearSpan[]): TestReport {
  const spans = years.map((span) => testSpan(series, span));
  const changes = spans.slice(1).map((span, i) => testChange(series, spans[i], span));
  const within = (test: TestLine["test"], finding: (span: SpanTests) => Finding): TestLine[] =>
    spans.map((span) => ({ test, years: spanLabel(span), ...finding(span) }));
  const pair = (i: number, word: string): string =>
    `${spanLabel(spans[i])} ${word} ${spanLabel(spans[i + 1])}`;
  const lines: TestLine[] = [
    ...changes.map((change, i): TestLine => {
      const finding = welchFinding(change, spans[i], spans[i + 1]);
      return { test: "Welch", years: pair(i, "against"), ...finding };
    }),
    ...within("Runs", ({ runs }) => runsFinding(runs)),
    ...changes.flatMap(({ runs }, i): TestLine[] =>
      runs ? [{ test: "Runs", years: pair(i, "with"), ...runsFinding(runs) }] : [],
    ),
    ...within("Least squares", lineFinding),
    ...within("Growth ratio", growthFinding),
    ...within("Spearman", (span) => rankFinding("ρ", span.spearman)),
    ...within("Kendall", (span) => rankFinding("τ", span.kendall)),
  ];
  return { spans, changes, lines };
}
