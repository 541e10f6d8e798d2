import { greatest } from "d3";
import type { ReactNode } from "react";
import { yearLabel } from "../../study/api/corpus";
import {
  boundaryFigures,
  type BoundaryFigures,
  type Epoch,
  spanLabel,
  type Timeline,
} from "../../study/api/epochs";
import { Segmented } from "../kit/Choices";
import { type Column, DataTable } from "../kit/DataTable";
import { formatPercent, plural } from "../kit/format";
import { Section } from "../kit/Page";
import { Term } from "../kit/Term";
import { KIND_STYLES } from "./figures";
import { TermLinks } from "./TermLink";
import { TermShifts } from "./TermShifts";
import { useEpochView } from "./use-epochs";

const shareColumn = (title: string, key: "share" | "runsShare"): Column<BoundaryFigures> => ({
  title,
  numeric: true,
  value: (row) => row[key],
  render: ({ [key]: share }) => (share === null ? "–" : formatPercent(share)),
});

const BOUNDARY_COLUMNS: Column<BoundaryFigures>[] = [
  { title: "Year", width: 5.5, value: ({ year }) => year, render: ({ year }) => yearLabel(year) },
  {
    title: "Kind",
    value: ({ kind }) => kind,
    width: 7,
    render: ({ kind }) => <Term means={KIND_STYLES[kind].means}>{KIND_STYLES[kind].label}</Term>,
  },
  { title: "Welch: terms", numeric: true, value: ({ welchTerms }) => welchTerms },
  shareColumn("Welch: share", "share"),
  { title: "Runs: terms", numeric: true, value: ({ runsTerms }) => runsTerms },
  shareColumn("Runs: share", "runsShare"),
  {
    title: "Change over drift",
    numeric: true,
    value: ({ abruptness }) => abruptness,
    render: ({ abruptness }) => (abruptness === null ? "–" : `${abruptness.toFixed(2)}×`),
  },
];

const EPOCH_COLUMNS: Column<Epoch>[] = [
  { title: "Years", width: 7, value: spanLabel },
  { title: "Words", width: 8.5, numeric: true, value: ({ words }) => words },
  {
    title: "Distinctive terms",
    width: 40,
    value: ({ terms }) => terms.join(", "),
    render: ({ terms }) => <TermLinks terms={terms} />,
  },
];

/** The boundary that the address names, or else the one at which most terms change. */
export function useChosenBoundary({ boundaries }: Timeline): number {
  const [{ boundary }] = useEpochView();
  const named = boundaries.find(({ year }) => year === boundary);
  const chosen = named ?? greatest(boundaries, ({ positives }) => positives?.welch ?? 0);
  return chosen ? boundaries.indexOf(chosen) : -1;
}

export function Boundaries({ timeline }: { timeline: Timeline }): ReactNode {
  const { boundaries, epochs, shuffled, terms } = timeline;
  const [, setView] = useEpochView();
  const index = useChosenBoundary(timeline);
  if (index < 0) return <p className="muted">The timeline has no boundary to look into.</p>;
  const { year, kind } = boundaries[index];
  const [before, after] = epochs.slice(index);
  return (
    <>
      <Section
        title={`What changed in ${yearLabel(year)}`}
        lead={`${spanLabel(after)} against ${spanLabel(before)}. ${KIND_STYLES[kind].means} The boundary was chosen from these same counts, so the p-values flatter it.`}
      >
        <Segmented
          label="Boundary"
          hideLabel
          options={boundaries.map(({ year }) => ({ value: year, label: yearLabel(year) }))}
          value={year}
          onChange={(boundary) => void setView({ boundary })}
        />
        <TermShifts {...{ before, after }} />
      </Section>
      <Section
        title="All boundaries"
        lead={`How many of the ${plural(terms.length, "term")} test positive at each.${shuffled ? ` With the dates shuffled, ${formatPercent(shuffled.welch.mean)} do under Welch’s test and ${formatPercent(shuffled.runs.mean)} under the runs test.` : ""}`}
      >
        <DataTable label="Boundaries" columns={BOUNDARY_COLUMNS} rows={boundaryFigures(timeline)} />
      </Section>
      <Section title="All epochs">
        <DataTable label="Epochs" columns={EPOCH_COLUMNS} rows={epochs} />
      </Section>
    </>
  );
}
