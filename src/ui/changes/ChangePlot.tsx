import { areaY, dot, type PlotOptions, pointer, ruleY, text, tip } from "@observablehq/plot";
import { extent, max } from "d3";
import { type ReactNode, useCallback } from "react";
import type { ChangeList, ChangeRow } from "../../study/api/changes";
import { formatP } from "../../study/api/changes";
import { Chart } from "../kit/Chart";
import { Figure } from "../kit/Figure";
import { formatCompact, plural } from "../kit/format";

const HEIGHT = 400;
const LABELS = 24;
const [LARGE, ORDINARY, NONE] = ["var(--series-2)", "var(--accent)", "var(--ink-faint)"];
const BAND = "var(--rule-strong)";

interface Props {
  rows: ChangeRow[];
  list: ChangeList;
  grouped: boolean;
  onPick: (word: string) => void;
}

export function ChangePlot({ rows, list, grouped, onPick }: Props): ReactNode {
  const options = useCallback((width: number) => plotOf(rows, list, width), [rows, list]);
  const title = `Size of ${grouped ? "difference" : "change"} against frequency`;
  return (
    <Figure
      title={title}
      caption={`Each mark is a word.${list.hasKinds ? " Nine in ten of the words that are as frequent stay within the grey band." : ""} Rare words move a long way by chance alone.`}
      legend={[
        { label: list.hasKinds ? "Meaning" : "Among the largest", colour: LARGE, shape: "dot" },
        { label: "More than chance", colour: ORDINARY, shape: "dot" },
        { label: "No evidence", colour: NONE, shape: "ring" },
        ...(list.hasKinds ? [{ label: "Usual", colour: BAND, shape: "box" as const }] : []),
      ]}
    >
      <Chart<ChangeRow> label={title} options={options} onPick={({ word }) => onPick(word)} />
    </Figure>
  );
}

function plotOf(rows: ChangeRow[], { band, rows: all }: ChangeList, width: number): PlotOptions {
  const domain = extent(all, ({ uses }) => uses) as [number, number];
  const group = ({ kind, finding }: ChangeRow): ChangeRow["finding"] =>
    kind && finding !== "none" ? (kind === "meaning" ? "large" : "ordinary") : finding;
  const top = 1.06 * Math.max(max(rows, (row) => row.size) ?? 0, band[0]?.size ?? 0, 0.1);
  const across = ({ uses }: ChangeRow): number =>
    ((width - 70) * Math.log(uses / domain[0])) / Math.log(domain[1] / domain[0]);
  const up = ({ size }: ChangeRow): number => ((HEIGHT - 60) * size) / top;

  // Marks that would lie on one another are drawn once, so that any number of words stays light.
  const spots = new Map<string, ChangeRow>();
  for (const row of rows) {
    const spot = `${Math.round(across(row) / 3)} ${Math.round(up(row) / 3)} ${group(row)}`;
    if (!spots.has(spot)) spots.set(spot, row);
  }
  const drawn = [...spots.values()];
  const labelled: ChangeRow[] = [];
  for (const row of rows.slice(0, 3 * LABELS).filter(({ finding }) => finding !== "none")) {
    const clashes = (other: ChangeRow): boolean =>
      Math.abs(up(other) - up(row)) < 15 &&
      Math.abs(across(other) - across(row)) < 3.8 * (other.word.length + row.word.length) + 6;
    if (labelled.length < LABELS && !labelled.some(clashes)) labelled.push(row);
  }

  const at = { x: "uses", y: "size" };
  const found = (finding: ChangeRow["finding"]): ChangeRow[] =>
    drawn.filter((row) => group(row) === finding);
  const title = ({ word, size, uses, q }: ChangeRow): string =>
    `${word}\nsize ${size.toFixed(2)}, q ${formatP(q)}\n${plural(uses, "use")}`;
  return {
    height: HEIGHT,
    marginTop: 28,
    marginBottom: 40,
    x: { type: "log", domain, inset: 8, label: "Uses", ticks: 4, tickFormat: formatCompact },
    y: { domain: [0, top], label: "Size", grid: true, ticks: 6 },
    marks: [
      areaY(band, { ...at, fill: BAND, fillOpacity: 0.6, curve: "monotone-x" }),
      ruleY([0], { stroke: BAND }),
      dot(found("none"), { ...at, r: 1.5, stroke: NONE, strokeWidth: 0.7, strokeOpacity: 0.55 }),
      dot(found("ordinary"), { ...at, r: 1.5, fill: ORDINARY, fillOpacity: 0.45 }),
      dot(found("large"), { ...at, r: 2.3, fill: LARGE, fillOpacity: 0.75 }),
      text(labelled, {
        ...at,
        text: "word",
        dy: -9,
        fill: "var(--ink)",
        stroke: "var(--surface)",
        fontFamily: "var(--serif)",
        fontSize: 13,
      }),
      tip(drawn, pointer({ ...at, title })),
    ],
  };
}
