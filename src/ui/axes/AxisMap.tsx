import {
  dot,
  line,
  link,
  type PlotOptions,
  pointer,
  ruleX,
  ruleY,
  text,
  type TextOptions,
  tip,
} from "@observablehq/plot";
import { least } from "d3";
import { type ReactNode, useCallback } from "react";
import { describePoles, mapSheet } from "../../study/api/axes";
import type { AxisReport } from "../../study/services/axis";
import { Chart } from "../kit/Chart";
import { seriesStyle } from "../kit/colours";
import { Figure } from "../kit/Figure";
import { scopeNote } from "../word/provenance";
import { useSubject } from "../word/subject";

type Point = { x: number; y: number };

interface Props {
  across: AxisReport;
  up: AxisReport;
}

/** More periods than this are labelled only at the ends of a path, as several paths are. */
const MOST_LABELS = 8;

/** Sets a label on the side of its dot that faces away from the nearest other. */
function awayFromNearest(own: Point, all: Point[]): TextOptions {
  const others = all.filter((one) => one !== own);
  const nearest = least(others, ({ x, y }) => Math.hypot(x - own.x, y - own.y)) ?? own;
  const [across, up] = [own.x - nearest.x, own.y - nearest.y];
  if (Math.abs(across) <= Math.abs(up)) return { dy: up < 0 ? 14 : -12 };
  return { dx: 10 * Math.sign(across), textAnchor: across < 0 ? "end" : "start" };
}

function optionsOf({ across, up }: Props, labels: string[], width: number): PlotOptions {
  const paths = across.courses.map(({ label, course }, query) => ({
    ...seriesStyle(query),
    points: course.map((onX, at) => {
      const onY = up.courses[query].course[at];
      const period = labels[onX.period];
      return { onX, onY, x: onX.value, y: onY.value, period, title: `${label}, ${period}` };
    }),
  }));
  const place = { x: "x", y: "y" };
  const axis = ([low, high]: string[], arrows: string): PlotOptions["x"] => ({
    label: `${arrows[0]} ${low}\u2003\u2003${high} ${arrows[1]}`,
    labelAnchor: "center",
    labelArrow: false,
    inset: 24,
    nice: true,
  });
  return {
    height: Math.min(520, width),
    marginLeft: 56,
    marginBottom: 44,
    x: axis(across.ends, "←→"),
    y: axis(up.ends, "←→"),
    marks: [
      ruleX([0], { stroke: "var(--rule)" }),
      ruleY([0], { stroke: "var(--rule)" }),
      paths.map(({ points, colour, dash }) => {
        const faint = { stroke: colour, strokeOpacity: 0.25 };
        const step = paths.length > 1 || points.length > MOST_LABELS ? points.length : 1;
        return [
          link(points, { ...faint, x1: ({ onX }) => onX.low, x2: ({ onX }) => onX.high, y: "y" }),
          link(points, { ...faint, y1: ({ onY }) => onY.low, y2: ({ onY }) => onY.high, x: "x" }),
          line(points, { ...place, stroke: colour, strokeDasharray: dash, strokeWidth: 2 }),
          dot(points, { ...place, fill: colour, r: 3 }),
          dot(points.slice(-1), { ...place, fill: colour, r: 6 }),
          points.map((point, at) =>
            at % step === 0 || at === points.length - 1
              ? text([point], {
                  ...place,
                  ...awayFromNearest(point, points),
                  text: "period",
                  fill: colour,
                  stroke: "var(--surface)",
                })
              : null,
          ),
        ];
      }),
      tip(
        paths.flatMap(({ points }) => points),
        pointer({ ...place, title: "title" }),
      ),
    ],
  };
}

/** Each word's path through the plane of two axes. */
export function AxisMap({ across, up }: Props): ReactNode {
  const { periods, source } = useSubject();
  const labels = periods.map(({ label }) => label);
  const options = useCallback(
    (width: number) =>
      optionsOf(
        { across, up },
        periods.map(({ label }) => label),
        width,
      ),
    [across, up, periods],
  );
  const title = `${across.courses.map(({ label }) => `“${label}”`).join(", ")} from “${across.ends.join("” to “")}”, and from “${up.ends.join("” to “")}”`;
  return (
    <Figure
      title={title}
      legend={across.courses.map(({ label }, at) => ({ label, ...seriesStyle(at) }))}
      caption={`Each path ends in its large dot, and the crosses are 90% intervals. Zero is the average passage, and a unit is a standard deviation. One axis runs ${describePoles(across)}; the other ${describePoles(up)}.${scopeNote(source)}`}
      csv={() => mapSheet(across.courses, up.courses, labels)}
    >
      <Chart label={title} options={options} />
    </Figure>
  );
}
