import { mean } from "simple-statistics";
import { isWithin, type YearSpan } from "../../corpus/years";
import { type Growth, growthRatio } from "../../numeric/statistics/growth-ratio";
import {
  leastSquares,
  type Line,
  longestStraightStretch,
} from "../../numeric/statistics/least-squares";
import { kendall, type RankCorrelation, spearman } from "../../numeric/statistics/rank-correlation";
import { type Runs, runsTest } from "../../numeric/statistics/runs";
import { type Welch, welchTest } from "../../numeric/statistics/welch";
import type { Observation } from "./series";

/** The paper's tests of one series within one span. Null where the span is too short or constant. */
export interface SpanTests extends YearSpan {
  observations: number;
  mean: number | null;
  runs: Runs | null;
  line: Line | null;
  /** The longest stretch that a line fits closely. */
  straight: YearSpan | null;
  growth: Growth | null;
  spearman: RankCorrelation | null;
  kendall: RankCorrelation | null;
}

/** The tests of a change from one span to another. */
export interface ChangeTests {
  welch: Welch | null;
  /** Over the two spans together. */
  runs: Runs | null;
  /** Spans that share years are not two samples, and are not tested. */
  overlap: boolean;
}

export function valuesWithin(series: Observation[], span: YearSpan): number[] {
  return series.filter((point) => isWithin(point, span)).map(({ value }) => value);
}

export function testSpan(series: Observation[], { from, to }: YearSpan): SpanTests {
  const points = series.filter((point) => isWithin(point, { from, to }));
  const times = points.map(({ time }) => time);
  const values = points.map(({ value }) => value);
  const stretch = longestStraightStretch(times, values);
  return {
    from,
    to,
    observations: values.length,
    mean: values.length > 0 ? mean(values) : null,
    runs: runsTest(values),
    line: leastSquares(times, values),
    straight: stretch && { from: points[stretch[0]].from, to: points[stretch[1]].to },
    growth: growthRatio(values),
    spearman: spearman(times, values),
    kendall: kendall(times, values),
  };
}

export function testChange(series: Observation[], first: YearSpan, second: YearSpan): ChangeTests {
  const overlap = series.some((point) => isWithin(point, first) && isWithin(point, second));
  const [a, b] = [valuesWithin(series, first), valuesWithin(series, second)];
  if (overlap || a.length === 0 || b.length === 0) return { welch: null, runs: null, overlap };
  const inOrder = first.from < second.from ? [...a, ...b] : [...b, ...a];
  return { welch: welchTest(a, b), runs: runsTest(inOrder), overlap };
}
