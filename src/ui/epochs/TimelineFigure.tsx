import { scaleLinear } from "d3";
import { type ReactNode, useMemo } from "react";
import { yearLabel } from "../../study/api/corpus";
import { EVIDENCE_DATES, evidenceRows, PAPER_YEARS, type Timeline } from "../../study/api/epochs";
import { Figure } from "../kit/Figure";
import { plural } from "../kit/format";
import type { LegendEntry } from "../kit/Legend";
import { useWidth } from "../kit/use-width";
import { YearAxis } from "./Axes";
import { BAND_HEIGHT, EpochBands } from "./EpochBands";
import { EVIDENCE_HEIGHT, EVIDENCE_TESTS, EvidenceLines } from "./EvidenceLines";
import { KIND_STYLES } from "./figures";
import { ALIKE, LikenessMap, UNLIKE } from "./LikenessMap";
import { dateExtents, lanesOf } from "./timeline-layout";

const LEFT = 36;
const FLAG = { width: 44, height: 24 };
const AXIS_HEIGHT = 28;

interface Props {
  timeline: Timeline;
  selected?: number;
  onSelect: (year: number) => void;
}

function Drawing({ timeline, selected, onSelect, width }: Props & { width: number }): ReactNode {
  const { boundaries, epochs } = timeline;
  const extents = useMemo(() => dateExtents(timeline), [timeline]);
  const edges = [...epochs.map(({ from }) => from), extents[extents.length - 1][1]];
  const x = scaleLinear([edges[0], edges[epochs.length]], [LEFT, width - 14]);
  const flag = { ...FLAG, width: edges[0] < 100 ? 64 : FLAG.width };
  const lanes = lanesOf(
    boundaries.map(({ year }) => x(year)),
    flag.width + 2,
  );
  const top = (Math.max(-1, ...lanes) + 1) * (FLAG.height + 2) + 4;
  const axis = top + BAND_HEIGHT + 8 + EVIDENCE_HEIGHT;
  const mapHeight = Math.max(130, Math.min(300, width / 3.5));
  return (
    <svg
      className="epoch-chart"
      width={width}
      height={axis + AXIS_HEIGHT + mapHeight}
      role="group"
      aria-label={`A timeline of ${plural(epochs.length, "epoch")}. The tables below have its figures.`}
    >
      <g transform={`translate(0 ${top})`}>
        <EpochBands {...{ epochs, edges, x }} />
      </g>
      {boundaries.map(({ year, kind }, index) => (
        <path
          key={year}
          className="epoch-cut"
          strokeDasharray={KIND_STYLES[kind].dash}
          d={`M${x(year)} ${top - 4 - lanes[index] * (FLAG.height + 2)}V${axis}`}
        />
      ))}
      <g transform={`translate(0 ${axis - EVIDENCE_HEIGHT})`}>
        <EvidenceLines {...{ timeline, x }} />
      </g>
      <YearAxis x={x} y={axis} />
      <g transform={`translate(0 ${axis + AXIS_HEIGHT})`}>
        <LikenessMap {...{ timeline, extents, edges, x }} height={mapHeight} />
      </g>
      {boundaries.map(({ year, kind }, index) => {
        const y = top - 4 - FLAG.height - lanes[index] * (FLAG.height + 2);
        return (
          <g
            key={year}
            className="epoch-flag"
            transform={`translate(${x(year)} ${y})`}
            role="button"
            tabIndex={0}
            aria-label={`${yearLabel(year)}, ${kind}`}
            aria-pressed={year === selected}
            onClick={() => onSelect(year)}
            onKeyDown={(event) => {
              if (event.key !== "Enter" && event.key !== " ") return;
              event.preventDefault();
              onSelect(year);
            }}
          >
            <path d={`M0 0V${axis - y}`} stroke="transparent" strokeWidth={10} data-unsaved />
            <rect x={-flag.width / 2} {...flag} rx={5} />
            <text y={FLAG.height / 2} dy="0.34em" textAnchor="middle">
              {yearLabel(year)}
            </text>
          </g>
        );
      })}
    </svg>
  );
}

function reachOf({ procedure, coarse }: Timeline): string {
  if (procedure === "paper") return `the ${PAPER_YEARS} years on either side, give or take three`;
  return coarse
    ? "the parts of the texts on either side"
    : `the ${EVIDENCE_DATES} years with text on either side`;
}

export function TimelineFigure(props: Props): ReactNode {
  const { timeline } = props;
  const [ref, width] = useWidth();
  const kinds = new Set(timeline.boundaries.map(({ kind }) => kind));
  const legend: LegendEntry[] = [
    ...[...kinds].sort().map((kind) => ({ ...KIND_STYLES[kind], colour: "var(--ink)" })),
    ...EVIDENCE_TESTS,
    ...EVIDENCE_TESTS.map(({ label, chance }): LegendEntry => ({
      label: `${label}, shuffled`,
      colour: chance,
      shape: "box",
    })),
    { label: "Alike", colour: ALIKE, shape: "box" },
    { label: "Unlike", colour: UNLIKE, shape: "box" },
  ];
  return (
    <Figure
      title="Timeline"
      legend={legend}
      csv={() => evidenceRows(timeline)}
      caption={`Each band is an epoch, named by its distinctive terms. The lines give the share of the ${plural(timeline.terms.length, "term")} that test positive (p < 0.05) over ${reachOf(timeline)}; 19 in 20 shuffles of the dates stay within each test’s shaded strip. In the triangle, each point compares the two dates that its diagonals lead up to, so an epoch shows as a solid block.`}
    >
      <div ref={ref}>{width > 0 && <Drawing {...props} width={width} />}</div>
    </Figure>
  );
}
