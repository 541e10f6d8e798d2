import { cell, type PlotOptions } from "@observablehq/plot";
import { type ReactNode, useCallback } from "react";
import { type TurnRow, turnSheet } from "../../study/api/turnover";
import type { Scope } from "../../study/api/words";
import type { TurnoverList } from "../../study/services/turnover";
import { Chart } from "../kit/Chart";
import { seriesStyle } from "../kit/colours";
import { Figure } from "../kit/Figure";
import { formatCount, plural } from "../kit/format";
import { scopeNote } from "../word/provenance";

const DRAWN = 15;

interface Props {
  title: string;
  rows: TurnRow[];
  list: TurnoverList;
  scope?: Scope;
}

function optionsOf(rows: TurnRow[], { labels, tokens }: TurnoverList, width: number): PlotOptions {
  const cells = rows.flatMap(({ word, uses }) => {
    const rates = uses.map((count, at) => (1e6 * count) / (tokens[at] || 1));
    return rates.flatMap((rate, at) =>
      tokens[at] === 0
        ? []
        : {
            word,
            period: labels[at],
            strength: rate && 0.06 + (0.94 * rate) / Math.max(...rates),
            title: `${word}, ${labels[at]}: ${plural(uses[at], "use")}`,
          },
    );
  });
  const marginLeft = Math.min(width / 2, 20 + 7 * Math.max(...rows.map(({ word }) => word.length)));
  const every = Math.ceil((labels.length * (12 + 7 * labels[0].length)) / (width - marginLeft));
  const place = { x: "period", y: "word" };
  return {
    height: 40 + 20 * rows.length,
    marginLeft,
    x: {
      domain: labels,
      ticks: labels.filter((_, at) => at % every === 0),
      label: null,
      tickSize: 0,
      padding: 0.04,
    },
    y: { domain: rows.map(({ word }) => word), label: null, tickSize: 0 },
    opacity: { type: "identity" },
    marks: [
      cell(cells, { ...place, stroke: "var(--rule)" }),
      cell(cells, {
        ...place,
        fill: seriesStyle(0).colour,
        fillOpacity: "strength",
        title: "title",
      }),
    ],
  };
}

/** When the first words of the list were used. */
export function TurnFigure({ title, rows, list, scope }: Props): ReactNode {
  const options = useCallback(
    (width: number) => optionsOf(rows.slice(0, DRAWN), list, width),
    [rows, list],
  );
  return (
    <Figure
      title={title}
      caption={`The first ${Math.min(DRAWN, rows.length)} of ${formatCount(rows.length)}. Each is darkest in the period in which it is most frequent, and blank where it is not used.${scopeNote({ scope })}`}
      csv={() => turnSheet(rows.slice(0, DRAWN), list.labels)}
    >
      <Chart label={title} options={options} />
    </Figure>
  );
}
