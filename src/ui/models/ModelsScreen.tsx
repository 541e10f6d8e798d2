import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { Editing } from "../frame/Editing";
import { useManifest } from "../frame/study-context";
import { useHref } from "../frame/view";
import { LinkButton } from "../kit/Button";
import { ErrorNotice } from "../kit/Notice";
import { Page } from "../kit/Page";
import { useTrainer } from "../training/use-trainer";
import { ImportVectors } from "./ImportVectors";
import { ModelCard } from "./ModelCard";
import "./models.css";

export function ModelsScreen(): ReactNode {
  const { models, corpus, hasTexts } = useManifest();
  const trainer = useTrainer();
  const href = useHref();
  return (
    <Page
      title="Models"
      lead={
        models.length > 0
          ? "Does a finding depend on the method, or on luck? Train again with another method or seed, and a word’s page sets any two models side by side."
          : "This study has no models yet. Train one on dated texts, or import vectors."
      }
      actions={
        corpus &&
        hasTexts && (
          <LinkButton icon={Plus} href={href({ screen: "train" })}>
            Train a model
          </LinkButton>
        )
      }
    >
      <ErrorNotice error={trainer.error} title="Training could not start" />
      {models.length > 0 && (
        <ul className="stack model-list" aria-label="Models">
          {models.toReversed().map((model) => (
            <ModelCard key={model.id} model={model} trainer={trainer} />
          ))}
        </ul>
      )}
      <Editing>
        <ImportVectors />
      </Editing>
    </Page>
  );
}
