import { Repeat, Shuffle } from "lucide-react";
import { parseAsBoolean, useQueryState } from "nuqs";
import type { ReactNode } from "react";
import type { Cell } from "../../study/api/calls";
import { ROBUSTNESS_METHOD, type RobustnessRow, robustnessSheet } from "../../study/api/changes";
import { isSeeded } from "../../study/api/training";
import type { Model } from "../../study/model";
import { Editing } from "../frame/Editing";
import { useManifest, useTrainingStatus } from "../frame/study-context";
import { useAction, useResult } from "../frame/use-result";
import { Await } from "../kit/Await";
import { Button } from "../kit/Button";
import { type Column, DataTable } from "../kit/DataTable";
import { ErrorNotice } from "../kit/Notice";
import { Section } from "../kit/Page";
import { Repeatable } from "../kit/repeatable";
import { WordLink } from "../kit/WordLink";

/** On request, which findings about the starred words survive other choices. */
export function Robustness({ model }: { model: Model }): ReactNode {
  const { notes, hasTexts, models } = useManifest();
  const words = notes.flatMap(({ word, starred }) => (starred ? word : []));
  const [asked, setAsked] = useQueryState("robustness", parseAsBoolean.withDefault(false));
  const isPossible = words.length > 0 && hasTexts && model.training && model.periods.length > 1;
  const result = useResult(
    [model.id, words, asked, models.filter(({ ready }) => ready).length],
    asked && isPossible
      ? ({ robustness }, task) => robustness.check(model.id, words, task)
      : undefined,
  );
  if (!isPossible) return null;
  return (
    <Section
      title="Would the starred findings hold?"
      lead="Each starred word is tested again on other samples of its uses, period boundaries and documents, and in any model that was trained from another seed. The counts say how many of those runs give the same verdict."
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
            {isSeeded(model.training!.settings) && <Retrain model={model} />}
            <p className="muted small">{ROBUSTNESS_METHOD}</p>
          </Repeatable>
        )}
      </Await>
    </Section>
  );
}

/** The vectors are a matter of chance too, which no rerun on one model can show. */
function Retrain({ model }: { model: Model }): ReactNode {
  const busy = useTrainingStatus() !== null;
  const [, setModel] = useQueryState("model");
  const retrain = useAction(async ({ training }) => {
    // Or the new model would take this one's place on the screen.
    await setModel(model.id);
    await training.run(await training.repeat(model.id));
  });
  return (
    <Editing>
      <div className="row">
        <Button
          small
          icon={Repeat}
          isDisabled={busy}
          isPending={retrain.running}
          onPress={() => void retrain.run()}
        >
          Train again from another seed
        </Button>
        <span className="muted small">
          {retrain.running
            ? "Training. The table follows when it is done."
            : "Each adds one to Other trainings, and takes as long as this model did."}
        </span>
      </div>
      <ErrorNotice error={retrain.error} />
    </Editing>
  );
}

function RobustnessTable({ rows }: { rows: RobustnessRow[] }): ReactNode {
  const [header, ...body] = robustnessSheet(rows);
  const columns = header.flatMap((title, at): Column<Cell[]> | [] =>
    body.some((row) => row[at])
      ? {
          title: String(title),
          width: at === 0 || title === "Rank" || title === "Onset" ? 8.5 : 5.6,
          value: (row) => row[at],
          render: at === 0 ? ([word]) => <WordLink word={String(word)} /> : undefined,
        }
      : [],
  );
  return <DataTable label="Robustness of the starred words" columns={columns} rows={body} />;
}
