import { Shuffle } from "lucide-react";
import { parseAsBoolean, useQueryState } from "nuqs";
import type { ReactNode } from "react";
import type { Cell } from "../../study/api/calls";
import { ROBUSTNESS_METHOD, type RobustnessRow, robustnessSheet } from "../../study/api/changes";
import type { Model } from "../../study/model";
import { useManifest } from "../frame/study-context";
import { useResult } from "../frame/use-result";
import { Await } from "../kit/Await";
import { Button } from "../kit/Button";
import { type Column, DataTable } from "../kit/DataTable";
import { Section } from "../kit/Page";
import { Repeatable } from "../kit/repeatable";
import { WordLink } from "../kit/WordLink";

/** On request, which findings about the starred words survive other choices. */
export function Robustness({ model }: { model: Model }): ReactNode {
  const { notes, hasTexts } = useManifest();
  const words = notes.flatMap(({ word, starred }) => (starred ? word : []));
  const [asked, setAsked] = useQueryState("robustness", parseAsBoolean.withDefault(false));
  const isPossible = words.length > 0 && hasTexts && model.training && model.periods.length > 1;
  const result = useResult(
    [model.id, words, asked],
    asked && isPossible
      ? ({ robustness }, task) => robustness.check(model.id, words, task)
      : undefined,
  );
  if (!isPossible) return null;
  return (
    <Section
      title="Would the starred findings hold?"
      lead="Each starred word is tested again under other seeds, period boundaries and documents. The counts say how many of those runs give the same verdict."
      actions={
        !result.value && (
          <Button icon={asked ? undefined : Shuffle} onPress={() => void setAsked(!asked)}>
            {asked ? "Cancel" : "Check their robustness"}
          </Button>
        )
      }
    >
      <Await result={result} label="Testing them again">
        {(rows) => (
          <Repeatable value={{ command: "robustness", query: words }}>
            <RobustnessTable rows={rows} />
            <p className="muted small">{ROBUSTNESS_METHOD}</p>
          </Repeatable>
        )}
      </Await>
    </Section>
  );
}

function RobustnessTable({ rows }: { rows: RobustnessRow[] }): ReactNode {
  const [header, ...body] = robustnessSheet(rows);
  const columns = header.flatMap((title, at): Column<Cell[]> | [] =>
    body.some((row) => row[at])
      ? {
          title: String(title),
          width: at === 0 ? 8 : 5.4,
          value: (row) => row[at],
          render: at === 0 ? ([word]) => <WordLink word={String(word)} /> : undefined,
        }
      : [],
  );
  return <DataTable label="Robustness of the starred words" columns={columns} rows={body} />;
}
