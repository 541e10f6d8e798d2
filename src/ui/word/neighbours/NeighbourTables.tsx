import type { ReactNode } from "react";
import type { Cell } from "../../../study/api/calls";
import { type Period, spoken } from "../../../study/api/corpus";
import {
  endsOf,
  FEW_USES,
  type ListedNeighbour,
  type NeighbourRow,
  restsOnFew,
} from "../../../study/api/words";
import type { Model } from "../../../study/model";
import { useResult } from "../../frame/use-result";
import { Await } from "../../kit/Await";
import { Select } from "../../kit/Choices";
import { plural } from "../../kit/format";
import { ErrorNotice, Notice } from "../../kit/Notice";
import { Term } from "../../kit/Term";
import { Waiting } from "../../kit/Waiting";
import { periodNamed, useSubject } from "../subject";
import { useEachPeriod } from "../use-each-period";
import { useUses } from "../use-uses";
import { useWordView } from "../word-view";
import { type ListedWord, type PeriodRow, PeriodTable, UseCount } from "./PeriodTable";

const FEW_KEY = <span data-few>italics: under {FEW_USES} uses, so read with care</span>;

/** `from` is the period of the term that the neighbour is set beside. */
function listed(neighbour: ListedNeighbour, from: number): ListedWord {
  const { word, similarity, count, period, arrives, departs } = neighbour;
  const detail = `similarity ${similarity.toFixed(2)}${count ? `, ${plural(count, "use")}` : ""}`;
  const reading = { period: from, beside: { word, period } };
  return { word, detail, few: restsOnFew(count), arrives, departs, reading };
}

function csvOf(periods: Period[], rows: NeighbourRow[], extra: ExtraColumns): Cell[][] {
  const header = ["Period", "Uses", "Rank", "Neighbour", "Similarity", "Neighbour's uses"];
  const body = rows.flatMap((row): Cell[][] => {
    const start = [periods[row.period].label, row.count || null];
    if (row.neighbours.length === 0) return [start];
    return row.neighbours.map((neighbour, rank) => [
      ...start,
      rank + 1,
      neighbour.word,
      Number(neighbour.similarity.toFixed(4)),
      neighbour.count || null,
      ...Object.values(extra).map((cell) => cell(neighbour, row)),
    ]);
  });
  const titles = [...header, ...Object.keys(extra)];
  return [titles, ...body.map((cells) => titles.map((_, column) => cells[column]))];
}

type ExtraColumns = Record<string, (neighbour: ListedNeighbour, row: NeighbourRow) => Cell>;

/** Rows with the term's uses, and the reason for each gap. */
function useCountedRows(
  rows: NeighbourRow[],
  show: (neighbour: ListedNeighbour, from: number) => ListedWord,
): PeriodRow[] {
  const { model } = useSubject();
  const totals = useUses().value?.[0];
  const minCount = model?.training?.settings.minCount;
  return rows.map(({ period, count, stable, neighbours }) => {
    const uses = totals?.[period] ?? (count || undefined);
    const few = restsOnFew(count ?? 0);
    let gap = "No vector in this period";
    if (count !== undefined) gap = "No neighbours to list";
    else if (uses === 0) gap = "Not used";
    else if (uses && minCount) gap = `Too few uses: it needs ${minCount}`;
    return {
      period,
      stable,
      uses: uses === undefined || uses === 0 ? undefined : <UseCount count={uses} few={few} />,
      words: neighbours.length > 0 ? neighbours.map((neighbour) => show(neighbour, period)) : gap,
    };
  });
}

export function WithinPeriodTable({ rows }: { rows: NeighbourRow[] }): ReactNode {
  const { periods } = useSubject();
  return (
    <PeriodTable
      label="neighbours in each period"
      wordsTitle="Nearest words of the period"
      rows={useCountedRows(rows, listed)}
      legend={
        <>
          <span data-arrives>arrives in the list</span>
          <span data-departs>departs after this period</span>
          {FEW_KEY}
          <span className="stable-key">
            <Term means="A word is stable from one period to the next when more than five of its ten nearest words are the same in both. A bar joins such periods.">
              stable
            </Term>
          </span>
        </>
      }
      csv={() =>
        csvOf(periods, rows, {
          Arrives: ({ arrives }) => arrives,
          Departs: ({ departs }) => departs,
          "Stable into next period": (_, { stable }) => stable,
        })
      }
    />
  );
}

export function AllTimeTable({ model }: { model: Model }): ReactNode {
  const { source, term, periods, filters } = useSubject();
  const { rows, done, error } = useEachPeriod([filters], ({ words }, period) =>
    words.allTime({ ...source, model: model.id }, term.query, period, filters),
  );
  const labelOf = ({ period }: ListedNeighbour): string => periods[period].label;
  const shown = useCountedRows(rows, (neighbour, from) => ({
    ...listed(neighbour, from),
    note: `(${labelOf(neighbour)})`,
  }));
  return (
    <>
      <p className="muted">
        Here every word of every period competes at once. A word whose meaning holds finds itself in
        other periods first.
      </p>
      <PeriodTable
        label="neighbours across all time"
        wordsTitle="Nearest words of any period"
        rows={shown}
        legend={FEW_KEY}
        csv={done ? () => csvOf(periods, rows, { "Neighbour's period": labelOf }) : undefined}
      />
      {!done && <Waiting label="Searching every period" />}
      <ErrorNotice error={error} />
    </>
  );
}

export function AnalogyTable({ model, own }: { model: Model; own: NeighbourRow[] }): ReactNode {
  const { key, source, term, periods, filters } = useSubject();
  const [view, setView] = useWordView();
  const present = own.flatMap(({ period, count }) =>
    count === undefined ? [] : [{ period, count }],
  );
  const asked = present.find(({ period }) => period === periodNamed(periods, view.like));
  const { period: from, count } = asked ?? endsOf(present)[1];
  const result = useResult([key, from, filters], ({ words }) =>
    words.analogies({ ...source, model: model.id }, term.query, from, filters),
  );
  const like = `“${term.label}” in ${spoken(periods[from].label)}`;
  return (
    <>
      <Select
        label={`What was like “${term.label}” in`}
        inline
        value={periods[from].label}
        options={present
          .map(({ period }) => periods[period].label)
          .map((label) => ({ label, value: label }))}
        onChange={(like) => void setView({ like })}
      />
      {restsOnFew(count) && (
        <Notice tone="warning">
          These analogies rest on only {plural(count, "use")} of {like}.
        </Notice>
      )}
      <Await result={result} keep>
        {(rows) => (
          <PeriodTable
            label="analogies"
            wordsTitle={`Words of the period used most like ${like}`}
            rows={rows.map(({ period, neighbours }) => ({
              period,
              emphasised: period === from,
              words: neighbours.map((neighbour, rank) => ({
                ...listed(neighbour, from),
                note: rank === 0 ? neighbour.similarity.toFixed(2) : undefined,
              })),
            }))}
            legend={
              <>
                <span>The number is the best match's similarity: 1 is used just alike.</span>
                {FEW_KEY}
              </>
            }
            csv={() => csvOf(periods, rows, { Like: () => like })}
          />
        )}
      </Await>
    </>
  );
}
