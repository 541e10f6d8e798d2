import { dot, gridY, line, type PlotOptions, pointer, tip } from "@observablehq/plot";
import { memo, type ReactNode } from "react";
import type { Period } from "../../study/api/corpus";
import type { Method } from "../../study/api/training";
import { type Iteration } from "../../study/api/training";
import { Chart } from "../kit/Chart";
import { periodColour, seriesStyle } from "../kit/colours";
import { Figure } from "../kit/Figure";
import type { LegendEntry } from "../kit/Legend";
import { pairLabels } from "./pairs";

const LEGEND_PAIRS = 4;

interface Point {
  iteration: number;
  value: number;
  series: string;
  colour: string;
}

interface CurvesProps {
  title: string;
  caption: string;
  points: Point[];
  y: PlotOptions["y"];
  legend?: LegendEntry[];
}

function Curves({ title, caption, points, y, legend }: CurvesProps): ReactNode {
  const place = { x: "iteration", y: "value" };
  const lastOfSeries = [...new Map(points.map((point) => [point.series, point])).values()];
  const [first, last] = [points[0]?.iteration, points.at(-1)?.iteration ?? 0];
  const options = (): PlotOptions => ({
    height: 200,
    marginLeft: 46,
    marginTop: 12,
    marginRight: 10,
    marginBottom: 38,
    x: {
      label: "Iteration",
      labelAnchor: "center",
      labelArrow: false,
      domain: [first, Math.max(last, first + 5)],
      ticks: 5,
      tickFormat: "d",
    },
    y: { label: null, nice: true, ticks: 4, ...y },
    color: { type: "identity" },
    marks: [
      gridY({ ticks: 4 }),
      line(points, { ...place, z: "series", stroke: "colour", strokeWidth: 1.6 }),
      dot(lastOfSeries, { ...place, fill: "colour", r: 2.5 }),
      tip(
        points,
        pointer({
          ...place,
          title: ({ series, value }: Point) =>
            `${series}\n${value.toLocaleString("en", { maximumSignificantDigits: 4 })}`,
        }),
      ),
    ],
  });
  const csv = (): (string | number)[][] => [
    ["iteration", "series", "value"],
    ...points.map(({ iteration, series, value }) => [iteration, series, value]),
  ];
  if (points.length === 0)
    return (
      <div className="card stack awaited-chart">
        <h3>{title}</h3>
        <p className="muted small">Not measured yet. {caption}</p>
      </div>
    );
  return (
    <Figure title={title} caption={caption} legend={legend} csv={csv}>
      <Chart label={`${title}, by iteration`} options={options} />
    </Figure>
  );
}

interface Props {
  history: Iteration[];
  periods: Period[];
  method: Method;
  /** Leaves out the charts that the run never measured. */
  finished?: boolean;
}

function Charts({ history, periods, method, finished }: Props): ReactNode {
  const pairs = pairLabels(periods);
  const stages = Object.values(method.stages);
  const byStage = (measure: "loss" | "movement"): Point[] =>
    history.flatMap((step, index) => {
      const [series, value] = [method.stages[step.stage], step[measure]];
      const { colour } = seriesStyle(Math.max(0, stages.indexOf(series) - 1));
      return value ? [{ iteration: index + 1, value, series, colour }] : [];
    });
  const legendOf = (points: Point[]): LegendEntry[] =>
    [...new Map(points.map(({ series, colour }) => [series, colour]))].map(([label, colour]) => ({
      label,
      colour,
    }));
  const [loss, movement] = [byStage("loss"), byStage("movement")];
  const stable = history.flatMap(({ stable = [] }, index) =>
    stable.map((value, pair) => ({
      iteration: index + 1,
      value,
      series: pairs[pair],
      colour: periodColour(pair, pairs.length),
    })),
  );
  const every = Math.ceil((pairs.length - 1) / (LEGEND_PAIRS - 1)) || 1;
  const somePairs = legendOf(stable).filter(
    (_, pair) => pair % every === 0 || pair === pairs.length - 1,
  );

  const charts: CurvesProps[] = [
    {
      title: "Loss",
      caption: "How badly the vectors predict the words around them. It falls, then levels off.",
      points: loss,
      y: {},
      legend: legendOf(loss),
    },
    {
      title: "Stable words",
      caption:
        "One line for each pair of periods: the words that keep more than five of their ten nearest neighbours.",
      points: stable,
      y: { zero: true, tickFormat: "~s" },
      legend: somePairs,
    },
    {
      title: "Movement",
      caption: "How far the vectors moved in an iteration, as a mean cosine distance.",
      points: movement,
      y: { type: "log", tickFormat: "~g" },
      legend: legendOf(movement),
    },
  ];
  return (
    <div className="columns convergence">
      {charts
        .filter(
          ({ points }) =>
            points.length > 0 || (!finished && (method.pooledStart || points === loss)),
        )
        .map((chart) => (
          <Curves key={chart.title} {...chart} />
        ))}
    </div>
  );
}

/** A run's history only grows, so its length tells whether there is anything new to draw. */
export const Convergence = memo(Charts, (a, b) => a.history.length === b.history.length);
