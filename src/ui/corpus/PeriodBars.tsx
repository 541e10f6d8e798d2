import { axisX, barY, gridY, pointerX, ruleY, tip } from "@observablehq/plot";
import { type ReactNode, useCallback } from "react";
import { Chart } from "../kit/Chart";
import { periodColour } from "../kit/colours";

export interface Bar {
  label: string;
  value: number;
  /** Shown on pointing. */
  detail: string;
  /** Drawn hollow. */
  doubtful?: boolean;
}

interface Props {
  label: string;
  bars: Bar[];
  format: (value: number) => string;
  height?: number;
  /** A value that the axis goes up to at least. */
  reach?: number;
}

/** A bar for each period, in the periods' own colours. */
export function PeriodBars({ label, bars, format, height = 220, reach = 0 }: Props): ReactNode {
  const options = useCallback(
    (width: number) => {
      const colour = (_: Bar, index: number): string => periodColour(index, bars.length);
      const labelWidth = Math.max(...bars.map(({ label }) => label.length)) * 7 + 14;
      const every = Math.ceil((bars.length * labelWidth) / (width - 48));
      const labels = bars.map(({ label }) => label);
      const place = { x: "label", y: "value" };
      return {
        width: Math.min(width, 48 + bars.length * 130),
        height,
        marginLeft: 48,
        x: { type: "band" as const, domain: labels, label: null, padding: 0.18 },
        y: { label: null, tickFormat: format, ticks: 4, tickSize: 0, nice: true },
        color: { type: "identity" as const },
        marks: [
          gridY({ ticks: 4 }),
          axisX({ ticks: labels.filter((_, index) => index % every === 0), tickSize: 0 }),
          barY(bars, {
            ...place,
            fill: colour,
            stroke: colour,
            fillOpacity: ({ doubtful }: Bar) => (doubtful ? 0 : 1),
          }),
          ruleY([0]),
          ruleY([reach], { stroke: "none" }),
          tip(bars, pointerX({ ...place, title: "detail" })),
        ],
      };
    },
    [bars, format, height, reach],
  );
  return <Chart label={label} options={options} />;
}
