import { line, max, scaleLinear } from "d3";
import type { ReactNode } from "react";
import type { Timeline } from "../../study/api/epochs";
import { seriesStyle } from "../kit/colours";
import { PercentGrid, type Scale } from "./Axes";

export const EVIDENCE_HEIGHT = 150;
export const EVIDENCE_TESTS = (["welch", "runs"] as const).map((test, index) => {
  const { colour } = seriesStyle(index);
  const label = index === 0 ? "Welch’s test" : "Runs test";
  const chance = `color-mix(in srgb, ${colour} ${index === 0 ? 18 : 10}%, var(--surface))`;
  return { test, label, colour, chance, dash: index === 0 ? "none" : "3 2" };
});

/** The line stops at a gap of more years than this. */
const BRIDGED = 5;
const DOTTED_UP_TO = 60;

export function EvidenceLines({ timeline, x }: { timeline: Timeline; x: Scale }): ReactNode {
  const { dates, terms, shuffled, coarse } = timeline;
  const percent = (count: number): number => (100 * count) / terms.length;
  const highest = max(dates, ({ positives: p }) => p && percent(Math.max(p.welch, p.runs))) ?? 0;
  const chance = shuffled ? 100 * Math.max(shuffled.welch.high, shuffled.runs.high) : 0;
  const y = scaleLinear([0, Math.max(10, highest, chance)], [EVIDENCE_HEIGHT, 26]).nice(4);
  const [left, right] = x.range();
  const trace = line<[number, number] | null>(
    (point) => x(point![0]),
    (point) => y(point![1]),
  ).defined(Boolean);
  return (
    <g aria-hidden>
      <text className="epoch-label" x={left} y={14}>
        Share of terms that change at each date
      </text>
      {shuffled &&
        EVIDENCE_TESTS.toSorted((a, b) => shuffled[b.test].high - shuffled[a.test].high).map(
          ({ test, chance: fill }) => {
            const top = y(100 * shuffled[test].high);
            return (
              <rect
                key={test}
                x={left}
                width={right - left}
                y={top}
                height={y(0) - top}
                fill={fill}
              />
            );
          },
        )}
      <PercentGrid {...{ x, y }} />
      {EVIDENCE_TESTS.toReversed().map(({ test, colour, dash }) => {
        const points = dates.flatMap(({ from, positives }, index) => {
          const point: [number, number] | null = positives && [from, percent(positives[test])];
          return !coarse && from - dates[index - 1]?.to > BRIDGED ? [null, point] : [point];
        });
        return (
          <g key={test} style={{ color: colour }}>
            <path className="epoch-line" d={trace(points) ?? ""} strokeDasharray={dash} />
            {dates.length <= DOTTED_UP_TO &&
              points.map(
                (at) =>
                  at && (
                    <circle key={at[0]} cx={x(at[0])} cy={y(at[1])} r={2.5} fill="currentColor" />
                  ),
              )}
          </g>
        );
      })}
    </g>
  );
}
