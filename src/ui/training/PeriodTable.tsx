import type { ReactNode } from "react";
import type { Model } from "../../study/model";
import type { PeriodSummary } from "../../study/services/model";
import { useResult } from "../frame/use-result";
import { Await } from "../kit/Await";
import { type Column, DataTable } from "../kit/DataTable";
import { WordLink } from "../kit/WordLink";

export function PeriodTable({ model }: { model: Model }): ReactNode {
  const result = useResult([model.id], ({ models }) => models.periods(model.id));
  const columns: Column<PeriodSummary>[] = [
    { title: "Period", value: ({ label }) => label, width: 7 },
    { title: "Words of text", value: ({ tokens }) => tokens, numeric: true, width: 8 },
    { title: "Words with vectors", value: ({ vectors }) => vectors, numeric: true, width: 8 },
  ];
  const stability: Column<PeriodSummary>[] = [
    { title: "Stable into the next", value: ({ stable }) => stable, numeric: true, width: 8 },
    {
      title: "Some stable words",
      value: ({ examples }) => examples.join(" "),
      render: ({ examples }) => (
        <span className="word-run">
          {examples.map((word) => (
            <WordLink key={word} word={word} to={{ model: model.id }} />
          ))}
        </span>
      ),
      width: 30,
    },
  ];
  return (
    <Await result={result}>
      {(periods) => (
        <DataTable
          label="The model's periods"
          columns={periods[0].stable === undefined ? columns : [...columns, ...stability]}
          rows={periods}
        />
      )}
    </Await>
  );
}
