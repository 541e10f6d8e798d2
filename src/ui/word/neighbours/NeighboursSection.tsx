import type { ReactNode } from "react";
import type { Overview } from "../../../study/api/words";
import { FEW_USES } from "../../../study/api/words";
import type { Model } from "../../../study/model";
import { Checkbox, Segmented } from "../../kit/Choices";
import { Section } from "../../kit/Page";
import { Term } from "../../kit/Term";
import { useNeighboursCommand, useSubject } from "../subject";
import { useWordView, type WordView } from "../word-view";
import { AllTimeTable, AnalogyTable, WithinPeriodTable } from "./NeighbourTables";
import { VocabularyTimeline } from "./VocabularyTimeline";
import { Repeatable } from "../../kit/repeatable";

const TABLES: { value: WordView["table"]; label: string; acrossPeriods?: boolean }[] = [
  { value: "period", label: "In each period" },
  { value: "timeline", label: "Timeline" },
  { value: "all", label: "Across all time", acrossPeriods: true },
  { value: "analogy", label: "Analogies", acrossPeriods: true },
];

export function NeighboursSection(props: { model: Model; overview: Overview }): ReactNode {
  const { model, overview } = props;
  const { hasTexts } = useSubject();
  const [view, setView] = useWordView();
  const tables = TABLES.filter(({ acrossPeriods }) => overview.aligned || !acrossPeriods);
  const table = tables.find(({ value }) => value === view.table)?.value ?? "period";
  return (
    <Section
      title="Neighbours"
      lead={
        <>
          <Term means="Two words are neighbours when they turn up among the same other words, so that one could often stand in for the other. They need not occur together.">
            Words used most like it
          </Term>
          , nearest first.{" "}
          {hasTexts && "Click one to read the two side by side, and again to go to its page."}
        </>
      }
    >
      <div className="toolbar">
        <Segmented
          label="Table"
          hideLabel
          value={table}
          options={tables}
          onChange={(table) => void setView({ table })}
        />
        <Checkbox
          label={`Hide words with under ${FEW_USES} uses`}
          value={view.hideRare}
          isDisabled={overview.rows.every(({ count }) => !count)}
          onChange={(hideRare) => void setView({ hideRare })}
        />
        <Checkbox
          label="Hide stop words (the, of, and…)"
          value={view.hideStop}
          onChange={(hideStop) => void setView({ hideStop })}
        />
      </div>
      <Repeatable value={useNeighboursCommand()}>
        {table === "period" && <WithinPeriodTable rows={overview.rows} />}
        {table === "timeline" && <VocabularyTimeline rows={overview.rows} />}
      </Repeatable>
      {table === "all" && <AllTimeTable model={model} />}
      {table === "analogy" && <AnalogyTable model={model} own={overview.rows} />}
    </Section>
  );
}
