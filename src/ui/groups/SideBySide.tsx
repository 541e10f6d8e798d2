import type { ReactNode } from "react";
import type { Cell } from "../../study/api/calls";
import {
  inGroup,
  perMillion,
  type SplitRow,
  SPLITS,
  splitSheet,
  type SplitView,
} from "../../study/api/groups";
import { FEW_USES, restsOnFew } from "../../study/api/words";
import type { GroupQuestion } from "../../study/services/group";
import { WordLinks } from "../changes/WordLinks";
import { useResult } from "../frame/use-result";
import { Await } from "../kit/Await";
import { Segmented } from "../kit/Choices";
import { type Column, DataTable } from "../kit/DataTable";
import { plural } from "../kit/format";
import { Notice } from "../kit/Notice";
import { Section } from "../kit/Page";
import { Repeatable } from "../kit/repeatable";
import { WordLink } from "../kit/WordLink";
import { SeriesFigure } from "../word/curves/SeriesFigure";
import { useSubject } from "../word/subject";
import { useGroupKeys } from "./group-keys";

const LABELS: Record<SplitView, string> = {
  frequency: "Frequency",
  neighbours: "Neighbours",
  collocates: "Collocates",
  senses: "Senses",
};

/** The word page's own views, once for each group. */
export function SideBySide({ question }: { question: GroupQuestion }): ReactNode {
  const { key, filters, periods } = useSubject();
  const [{ split }, setKeys] = useGroupKeys();
  const result = useResult([key, question, split, filters], ({ groups }, task) =>
    groups.split(question, split, filters, task),
  );
  const { scope, facet, groups, query } = question;
  const options = {
    by: facet,
    groups,
    show: split,
    "hide-rare": filters.hideRare,
    "hide-stop": filters.hideStop,
  };
  const Shown = split === "frequency" ? Frequencies : split === "senses" ? SenseShares : Lists;
  return (
    <Section
      title="Side by side"
      lead={
        <span className="row">
          Or open the whole page for
          {groups.map((group) => (
            <WordLink
              key={group}
              word={query}
              to={{ scope: JSON.stringify(inGroup(scope, facet, group)) }}
            >
              {group}
            </WordLink>
          ))}
        </span>
      }
    >
      <Segmented
        label="Show"
        inline
        options={SPLITS.map((value) => ({ value, label: LABELS[value] }))}
        value={split}
        onChange={(split) => void setKeys({ split })}
      />
      <Await result={result} label="Reading each group's texts">
        {(rows) => (
          <Repeatable value={{ command: "groups", query, scope, options }}>
            <Shown
              {...{ rows, question, split }}
              csv={() =>
                splitSheet(
                  split,
                  rows,
                  periods.map(({ label }) => label),
                )
              }
            />
          </Repeatable>
        )}
      </Await>
    </Section>
  );
}

interface ShownProps {
  rows: SplitRow[];
  question: GroupQuestion;
  split: SplitView;
  csv: () => Cell[][];
}

function pointOf({ period, uses }: SplitRow): { period: number; few: boolean; detail: string } {
  return { period, few: restsOnFew(uses), detail: plural(uses, "use") };
}

function Frequencies({ rows, question, csv }: ShownProps): ReactNode {
  const { term } = useSubject();
  return (
    <SeriesFigure
      title={`Frequency of “${term.label}”, by ${question.facet}`}
      axis="per million words"
      caption="Uses in every million words of the group's texts in the period."
      hollow={`under ${FEW_USES} uses`}
      curves={question.groups.map((label) => ({
        label,
        points: rows
          .filter(({ group }) => group === label)
          .map((row) => ({ ...pointOf(row), value: perMillion(row) })),
      }))}
      csv={csv}
    />
  );
}

function SenseShares({ rows, question, csv }: ShownProps): ReactNode {
  const { term } = useSubject();
  const senses = [...new Set(rows.flatMap(({ items }) => items.map(({ name }) => name)))];
  if (senses.length === 0) return <Notice>These groups have no uses to give senses to.</Notice>;
  return (
    <div className="columns">
      {senses.map((sense) => (
        <SeriesFigure
          key={sense}
          title={`“${term.label}” as “${sense}”, by ${question.facet}`}
          axis="share of uses"
          caption="The band is a 90% interval. The senses are those of the Senses view, which says how far to trust them."
          hollow={`under ${FEW_USES} uses`}
          height={220}
          curves={question.groups.map((label) => ({
            label,
            points: rows.flatMap((row) => {
              const share = row.group === label && row.items.find(({ name }) => name === sense);
              return share ? { ...share, ...pointOf(row) } : [];
            }),
          }))}
          csv={csv}
        />
      ))}
    </div>
  );
}

function Lists({ rows, question, split, csv }: ShownProps): ReactNode {
  const { term, periods } = useSubject();
  const rowOf = (period: number, name: string): SplitRow | undefined =>
    rows.find((one) => one.period === period && one.group === name);
  const cell = (period: number, name: string): ReactNode => {
    const row = rowOf(period, name);
    if (!row) return <span className="muted">No texts</span>;
    return (
      <div className="group-words">
        <WordLinks words={row.items.map(({ name }) => name)} />{" "}
        <span className="muted small">
          ({restsOnFew(row.uses) && "only "}
          {plural(row.uses, "use")})
        </span>
      </div>
    );
  };
  const columns: Column<number>[] = [
    {
      title: "Period",
      width: 7,
      value: (period) => periods[period].label,
      sortBy: (period) => period,
    },
    ...question.groups.map((title) => ({
      title,
      value: (period: number) => {
        const row = rowOf(period, title);
        return (
          row && `${row.items.map(({ name }) => name).join(", ")} (${plural(row.uses, "use")})`
        );
      },
      render: (period: number) => cell(period, title),
    })),
  ];
  return (
    <DataTable
      label={`${LABELS[split]} of “${term.label}”, by ${question.facet}`}
      rows={[...new Set(rows.map(({ period }) => period))].sort((a, b) => a - b)}
      {...{ columns, csv }}
    />
  );
}
