import { gridY, type PlotOptions, rectY, ruleY, text } from "@observablehq/plot";
import { type ReactNode, useCallback } from "react";
import { yearLabel } from "../../study/api/corpus";
import type { Dating } from "../../study/api/dating";
import { Chart } from "../kit/Chart";
import { periodColour } from "../kit/colours";
import { Figure } from "../kit/Figure";
import { formatPercent, yearTick } from "../kit/format";

/** The pixels that a bar's label needs. */
const LABEL_WIDTH = 26;

export function formatProbability(probability: number): string {
  if (probability < 0.005) return "<1%";
  return probability > 0.995 ? ">99%" : formatPercent(probability);
}

export function ProbabilityFigure({ dating }: { dating: Dating }): ReactNode {
  const { periods, classifier, year } = dating;
  const options = useCallback(
    (width: number): PlotOptions => {
      const bars = periods.map((period, index) => ({
        ...period,
        end: period.to + 1,
        colour: periodColour(index, periods.length),
      }));
      type Bar = (typeof bars)[number];
      const top = Math.max(...bars.map(({ probability }) => probability));
      const roomy = width / bars.length >= LABEL_WIDTH;
      return {
        marginTop: 24,
        x: { label: null, tickFormat: yearTick, ticks: Math.min(bars.length, width / 90) },
        y: { label: null, tickFormat: "%", ticks: 4, tickSize: 0, nice: true },
        color: { type: "identity" },
        marks: [
          gridY({ ticks: 4 }),
          rectY(bars, {
            ...{ x1: "from", x2: "end", y: "probability", fill: "colour" },
            ...{ insetLeft: roomy ? 1 : 0, insetRight: roomy ? 1 : 0, tip: true },
            title: (bar: Bar) => `${bar.period}: ${formatProbability(bar.probability)}`,
          }),
          ruleY([0]),
          text(bars, {
            filter: ({ probability }: Bar) => (roomy ? probability >= 0.01 : probability === top),
            x: ({ from, end }: Bar) => (from + end) / 2,
            y: "probability",
            dy: -9,
            text: ({ probability }: Bar) => formatProbability(probability),
          }),
        ],
      };
    },
    [periods],
  );
  const likely = periods
    .filter(({ probability }) => probability >= 0.05)
    .map(({ period, probability }) => `${period} ${formatProbability(probability)}`);
  return (
    <Figure
      title="The probability of each period"
      fileName={`dated ${yearLabel(year)}`}
      caption={
        classifier === "forest"
          ? "The share of the forest's trees that voted for each period. Votes are not calibrated."
          : "Calibrated on documents that the classifier did not learn from: of texts like this study's, about seven in ten that are given 70% do belong to that period."
      }
      csv={() => [
        ["period", "probability"],
        ...periods.map(({ period, probability }) => [period, probability]),
      ]}
    >
      <Chart label={`Probability by period. ${likely.join(", ")}`} options={options} />
    </Figure>
  );
}
