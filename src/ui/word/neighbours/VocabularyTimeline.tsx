import { dot, gridY, type PlotOptions } from "@observablehq/plot";
import { groups, max, mean, sort, sum } from "d3";
import type { ReactNode } from "react";
import {
  FEW_USES,
  type ListedNeighbour,
  type NeighbourRow,
  reliability,
  restsOnFew,
  TABLE_NEIGHBOURS,
} from "../../../study/api/words";
import { Chart } from "../../kit/Chart";
import { periodColour } from "../../kit/colours";
import { Figure } from "../../kit/Figure";
import { scopeNote } from "../provenance";
import { useSubject } from "../subject";

const WORDS = 36;
const ROW_HEIGHT = 19;

interface Appearance extends ListedNeighbour {
  /** From 1 for the tenth nearest, to 10 for the nearest. */
  nearness: number;
  few: boolean;
  weight: number;
}

/** The words that were nearest for longest, from the earliest to the latest. */
function vocabularyOf(rows: NeighbourRow[]): [string, Appearance[]][] {
  const appearances = rows.flatMap(({ neighbours, count = 0 }) =>
    neighbours.map((neighbour, rank) => ({
      ...neighbour,
      nearness: TABLE_NEIGHBOURS - rank,
      weight:
        (TABLE_NEIGHBOURS - rank) * Math.sqrt(reliability(count) * reliability(neighbour.count)),
      few: restsOnFew(count) || restsOnFew(neighbour.count),
    })),
  );
  const strongest = sort(
    groups(appearances, ({ word }) => word),
    ([, seen]) => -sum(seen, ({ weight }) => weight),
  ).slice(0, WORDS);
  return sort(strongest, ([, seen]) => mean(seen, ({ period }) => period));
}

export function VocabularyTimeline({ rows }: { rows: NeighbourRow[] }): ReactNode {
  const { term, source, periods, read } = useSubject();
  const vocabulary = vocabularyOf(rows);
  const appearances = vocabulary.flatMap(([, seen]) => seen);
  const colour = ({ period }: Appearance): string => periodColour(period, periods.length);
  const labels = periods.map(({ label }) => label);

  function options(width: number): PlotOptions {
    const marginLeft = Math.min(
      width / 3,
      16 + 7 * (max(vocabulary, ([word]) => word.length) ?? 0),
    );
    const room = (width - marginLeft) / periods.length;
    const every = Math.ceil((12 + 7 * labels[0].length) / room);
    return {
      height: 40 + ROW_HEIGHT * vocabulary.length,
      marginLeft,
      x: {
        type: "point",
        axis: "top",
        label: null,
        domain: labels,
        ticks: labels.filter((_, index) => index % every === 0),
      },
      y: { type: "point", label: null, tickSize: 0, domain: vocabulary.map(([word]) => word) },
      r: { domain: [0, TABLE_NEIGHBOURS], range: [0, Math.min(7, Math.max(3, room / 2))] },
      color: { type: "identity" },
      marks: [
        gridY(),
        dot(appearances, {
          x: ({ period }) => labels[period],
          y: "word",
          r: "nearness",
          stroke: colour,
          fill: (seen) => (seen.few ? "var(--surface)" : colour(seen)),
          title: ({ word, period, similarity }) =>
            `${word}, ${labels[period]}: similarity ${similarity.toFixed(2)}`,
          tip: true,
        }),
      ],
    };
  }

  const title = `The vocabulary around “${term.label}” through time`;
  return (
    <Figure
      title={title}
      fileName={`${term.label} vocabulary`}
      caption={`A dot marks each period in which a word was among the ten nearest; the larger, the nearer. Hollow dots rest on under ${FEW_USES} uses.${scopeNote(source)}`}
      csv={() => [
        ["Word", ...labels],
        ...vocabulary.map(([word, seen]) => [
          word,
          ...labels.map((_, at) => seen.find(({ period }) => period === at)?.similarity),
        ]),
      ]}
    >
      <Chart<Appearance>
        label={title}
        options={options}
        onPick={({ word, period }) => read({ period, beside: { word, period } })}
      />
    </Figure>
  );
}
