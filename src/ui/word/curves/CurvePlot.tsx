import {
  areaY,
  dot,
  gridY,
  line,
  type PlotOptions,
  pointer,
  ruleX,
  text,
  tip,
} from "@observablehq/plot";
import { memo, type ReactNode } from "react";
import type { Period } from "../../../study/api/corpus";
import { Chart } from "../../kit/Chart";
import { seriesStyle } from "../../kit/colours";
import { adjoin } from "../subject";

export interface Curve {
  label: string;
  /** The word that a click on it sets beside the term. */
  beside?: string;
  /** Periods that are left out are gaps. `low` and `high` draw a band. */
  points: {
    period: number;
    value: number;
    few: boolean;
    detail?: string;
    low?: number;
    high?: number;
  }[];
}

/** By period. */
export type Ranges = ({ low: number; high: number } | null)[];

interface Props {
  title: string;
  axis: string;
  periods: Period[];
  curves: Curve[];
  /** The axis reaches at least this high. */
  top?: number;
  band?: Ranges;
  height: number;
  /** Years to rule. */
  cuts: number[];
  onPick: (period: number, beside?: string) => void;
}

type Datum = Curve["points"][number] & Omit<Curve, "points"> & { colour: string };

export const BAND_COLOUR = "var(--rule)";
export const CUT_STYLE = { colour: "var(--ink-faint)", dash: "1 3" };
const figures = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

function middleOf({ from, to }: Period): number {
  return (from + to + 1) / 2;
}

/** Numbers each unbroken run of periods, so that no line crosses a gap. */
function inRuns<Item extends { period: number }>(periods: Period[], items: Item[]) {
  let run = 0;
  return items.map((item, at) => {
    if (at > 0 && !adjoin(periods, items[at - 1].period, item.period)) run++;
    return { ...item, run, year: middleOf(periods[item.period]) };
  });
}

function timeAxis(periods: Period[], width: number): PlotOptions["x"] {
  const [start, end] = [periods[0].from, periods.at(-1)!.to + 1];
  const years = periods.map(middleOf);
  const room = ((20 + 7 * periods[0].label.length) * (end - start)) / (width - 60);
  return {
    domain: [start, end],
    label: null,
    ticks: years.reduce<number[]>(
      (kept, year) => (year - (kept.at(-1) ?? -Infinity) >= room ? [...kept, year] : kept),
      [],
    ),
    tickFormat: (year: number) => periods[years.indexOf(year)].label,
  };
}

function optionsOf(
  { axis, periods, curves, top = 0, band = [], cuts, height }: Props,
  width: number,
): PlotOptions {
  const series = curves.map(({ points, ...curve }, index) => {
    const { colour, dash } = seriesStyle(index);
    return {
      colour,
      dash,
      points: inRuns(periods, points).map((point) => ({ ...point, ...curve, colour })),
    };
  });
  const points = series.flatMap((one) => one.points);
  const ranges = inRuns(
    periods,
    band.flatMap((range, period) => (range ? [{ ...range, period }] : [])),
  );
  const values = [
    ...points.flatMap(({ value, low = value, high = value }) => [low, value, high]),
    ...ranges.map(({ low }) => low),
  ];
  const bottom = Math.min(0, ...values);
  const position = { x: "year", y: "value" };
  const between = { x: "year", y1: "low", y2: "high" };
  const describe = ({ label, period, value, detail }: Datum): string =>
    `${label}, ${periods[period].label}: ${figures.format(value)}${detail ? ` (${detail})` : ""}`;
  return {
    height,
    marginTop: 28,
    marginLeft: 44,
    x: timeAxis(periods, width),
    y: {
      domain: [bottom, Math.max(top, ...values) || Number(bottom === 0)],
      nice: true,
      label: axis,
      labelArrow: false,
      tickSize: 0,
      ticks: 5,
    },
    color: { type: "identity" },
    marks: [
      areaY(ranges, { ...between, z: "run", fill: BAND_COLOUR }),
      // A period with a gap on both sides has no area.
      ruleX(ranges, { ...between, stroke: BAND_COLOUR, strokeWidth: 6 }),
      series.map(({ points, colour }) => {
        const known = points.filter(({ low }) => low !== undefined);
        return [
          areaY(known, { ...between, z: "run", fill: colour, fillOpacity: 0.13 }),
          ruleX(known, { ...between, stroke: colour, strokeOpacity: 0.4 }),
        ];
      }),
      gridY({ ticks: 5 }),
      ruleX(cuts, { stroke: CUT_STYLE.colour, strokeDasharray: CUT_STYLE.dash }),
      text(cuts, {
        x: (year) => year,
        text: String,
        frameAnchor: "top",
        rotate: -90,
        textAnchor: "end",
        dx: -9,
        fontSize: 10,
      }),
      series.map(({ points, colour, dash }) =>
        line(points, {
          ...position,
          z: "run",
          stroke: colour,
          strokeDasharray: dash,
          strokeWidth: 2,
        }),
      ),
      dot(points, {
        ...position,
        r: 3.25,
        stroke: "colour",
        fill: ({ few, colour }: Datum) => (few ? "var(--surface)" : colour),
      }),
      tip(points, pointer({ ...position, title: describe })),
    ],
  };
}

function Plotted(props: Props): ReactNode {
  return (
    <Chart<Datum>
      label={props.title}
      options={(width) => optionsOf(props, width)}
      onPick={({ period, beside }) => props.onPick(period, beside)}
    />
  );
}

/** Drawn again only when its data change, and not on every change of the address. */
export const CurvePlot = memo(Plotted, (a, b) => JSON.stringify(a) === JSON.stringify(b));
