import { ChartLine, Download, Pencil, Play, Trash2 } from "lucide-react";
import { type ReactNode, useId, useState } from "react";
import { isSeeded, methodOf } from "../../study/api/training";
import type { Model } from "../../study/model";
import { Editing } from "../frame/Editing";
import { useManifest, useServices, useTrainingStatus } from "../frame/study-context";
import { useHref } from "../frame/view";
import { Button, LinkButton } from "../kit/Button";
import { formatCompact, plural } from "../kit/format";
import { RenameDialog } from "../kit/RenameDialog";
import type { Trainer } from "../training/use-trainer";
import { DeleteModelDialog } from "./DeleteModelDialog";
import { ExportDialog } from "./ExportDialog";
import { TrainAgainMenu } from "./TrainAgainMenu";

function describe({ periods, training }: Model): string {
  const ends = [...new Set([periods[0].label, periods.at(-1)!.label])].join(" to ");
  const span = `${plural(periods.length, "period")}, ${ends}`;
  if (!training) return span;
  const { settings, division } = training;
  return [
    methodOf(settings).label,
    span,
    `${formatCompact(periods.reduce((sum, { tokens }) => sum + tokens, 0))} words`,
    ...Object.entries(division.filters ?? {}).map(
      ([facet, values]) => `${facet}: ${values.join(", ")}`,
    ),
    ...(division.excluded?.length
      ? [`without ${plural(division.excluded.length, "document")}`]
      : []),
    plural(settings.dimensions, "dimension"),
    ...(isSeeded(settings) ? [`seed ${settings.seed}`] : []),
  ].join(" · ");
}

export function ModelCard({ model, trainer }: { model: Model; trainer: Trainer }): ReactNode {
  const { id, name, ready, training } = model;
  const { hasTexts, corpus } = useManifest();
  const services = useServices();
  const status = useTrainingStatus();
  const href = useHref();
  const heading = useId();
  const [dialog, setDialog] = useState<"rename" | "export" | "delete">();
  const close = (): void => setDialog(undefined);
  const isTraining = status?.model === id;
  const badges = [
    !training && "imported",
    isTraining ? "training" : !ready && "unfinished",
    ready && training?.ending === "stopped" && "stopped early",
    training && training.corpus !== corpus && "from earlier texts",
  ].filter((badge) => typeof badge === "string");

  return (
    <li className="card stack model-card" aria-labelledby={heading}>
      <div>
        <div className="row">
          <h2 id={heading}>{name}</h2>
          {badges.map((badge) => (
            <span key={badge} className="badge">
              {badge}
            </span>
          ))}
        </div>
        <p className="muted small">{describe(model)}</p>
      </div>
      <div className="row">
        {ready && (
          <LinkButton small href={href({ screen: "word", model: id })}>
            Explore words
          </LinkButton>
        )}
        {!ready && !isTraining && hasTexts && (
          <Editing>
            <Button
              small
              icon={Play}
              isDisabled={status !== null}
              onPress={() => trainer.resume(id)}
            >
              Resume
            </Button>
          </Editing>
        )}
        {ready && training && hasTexts && (
          <Editing>
            <TrainAgainMenu
              settings={training.settings}
              onRepeat={(method) => trainer.repeat(id, method)}
            />
          </Editing>
        )}
        {(isTraining || (ready && training && !status)) && (
          <LinkButton
            small
            variant="quiet"
            icon={ChartLine}
            href={href({ screen: "train", run: id })}
          >
            {isTraining ? "Watch it train" : "Training record"}
          </LinkButton>
        )}
        {ready && (
          <Button small variant="quiet" icon={Download} onPress={() => setDialog("export")}>
            Export vectors
          </Button>
        )}
        <Editing>
          <Button small variant="quiet" icon={Pencil} onPress={() => setDialog("rename")}>
            Rename
          </Button>
          <Button
            small
            variant="quiet"
            icon={Trash2}
            isDisabled={isTraining}
            onPress={() => setDialog("delete")}
          >
            Delete
          </Button>
        </Editing>
      </div>
      {dialog === "rename" && (
        <RenameDialog
          title="Rename the model"
          name={name}
          onRename={(typed) => void services.models.rename(id, typed)}
          onClose={close}
        />
      )}
      {dialog === "export" && <ExportDialog model={model} onClose={close} />}
      {dialog === "delete" && <DeleteModelDialog model={model} onClose={close} />}
    </li>
  );
}
