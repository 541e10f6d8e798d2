import { useQueryState } from "nuqs";
import { type ReactNode, useEffect } from "react";
import { Editing } from "../frame/Editing";
import { useManifest, useReadOnly, useTrainingStatus } from "../frame/study-context";
import { useHref } from "../frame/view";
import { LinkButton } from "../kit/Button";
import { ErrorNotice } from "../kit/Notice";
import { Empty, Page } from "../kit/Page";
import { Waiting } from "../kit/Waiting";
import { LiveRun } from "./LiveRun";
import { RunRecord } from "./RunRecord";
import { Setup } from "./Setup";
import { Unfinished } from "./Unfinished";
import { useTrainer } from "./use-trainer";
import "./training.css";

export function TrainingScreen(): ReactNode {
  const { models, corpus, hasTexts } = useManifest();
  const status = useTrainingStatus();
  const readOnly = useReadOnly();
  const trainer = useTrainer();
  const href = useHref();
  const [run, setRun] = useQueryState("run");
  // The address names the run being watched, so its record takes over when it ends.
  const running = status?.model;
  useEffect(() => {
    if (running && running !== run) void setRun(running);
  }, [running, run, setRun]);

  const model = models.find(({ id }) => id === (running ?? run));
  const failure = <ErrorNotice error={trainer.error} title="Training could not go on" />;
  if (status && model?.training)
    return <LiveRun key={model.id} model={model} training={model.training} status={status} />;
  if (model?.training?.ending && model.ready)
    return <RunRecord model={model} training={model.training} />;
  if (trainer.running)
    return (
      <Page title="Training">
        <Waiting label="Getting the texts ready" />
      </Page>
    );

  return (
    <Page
      title="Train a model"
      lead="A model learns which words are used alike in each period. The defaults suit your texts."
    >
      {failure}
      <Editing>
        {hasTexts &&
          models
            .filter(({ ready }) => !ready)
            .map((model) => <Unfinished key={model.id} model={model} onResume={trainer.resume} />)}
      </Editing>
      {corpus && hasTexts && readOnly ? (
        <Empty title="This tab cannot train">
          Train in the other tab, or choose to work here instead.
        </Empty>
      ) : corpus && hasTexts ? (
        <Setup onStart={trainer.start} />
      ) : hasTexts ? (
        <Empty
          title="There are no texts to train on"
          action={
            <LinkButton variant="primary" href={href({ screen: "corpus" })}>
              Add texts
            </LinkButton>
          }
        >
          Training needs texts that are dated, by year or by decade.
        </Empty>
      ) : (
        <Empty
          title="This shared study has no texts"
          action={<LinkButton href={href({ screen: "models" })}>See its models</LinkButton>}
        >
          Its models can be explored, but a new one can be trained only where the texts are.
        </Empty>
      )}
    </Page>
  );
}
