import { ArrowRight, Plus } from "lucide-react";
import type { ReactNode } from "react";
import { methodOf } from "../../study/api/training";
import type { Model, Training } from "../../study/model";
import { describeBackend } from "../../study/training-labels";
import { useManifest } from "../frame/study-context";
import { useHref } from "../frame/view";
import { LinkButton } from "../kit/Button";
import { formatCompact, formatCount, formatDuration } from "../kit/format";
import { Facts, Page, Section } from "../kit/Page";
import { Convergence } from "./Convergence";
import { Particulars } from "./Particulars";
import { PeriodTable } from "./PeriodTable";
import { Replay } from "./Replay";
import { RunNotices } from "./RunNotices";
import { settingsOf } from "./setting-labels";

const ENDINGS = {
  converged: "ended once its vectors had settled",
  completed: "ran all of its iterations",
  stopped: "was stopped early, and keeps its last whole iteration",
};

/** How a finished model was trained. */
export function RunRecord({ model, training }: { model: Model; training: Training }): ReactNode {
  const { settings, history, ending = "completed" } = training;
  const method = methodOf(settings);
  const { hasTexts } = useManifest();
  const href = useHref();
  const words = model.periods.reduce((sum, { tokens }) => sum + tokens, 0);
  return (
    <Page
      title="The model is ready"
      lead={<span role="status">{`“${model.name}” ${ENDINGS[ending]}.`}</span>}
      actions={
        <>
          {hasTexts && (
            <LinkButton icon={Plus} href={href({ screen: "train" })}>
              Train another
            </LinkButton>
          )}
          <LinkButton
            variant="primary"
            icon={ArrowRight}
            href={href({ screen: "word", model: model.id })}
          >
            Explore words
          </LinkButton>
        </>
      }
    >
      <Replay key={`replay ${model.id}`} model={model} />
      <Facts
        facts={[
          { label: "Words of text", value: formatCompact(words) },
          { label: "Periods", value: formatCount(model.periods.length) },
          { label: "Iterations", value: formatCount(history.length) },
          { label: "Time taken", value: formatDuration(training.seconds) },
          { label: "Ran with", value: describeBackend(training.backend, training.threads) },
        ]}
      />
      <RunNotices notices={training.notices} />
      <Convergence
        key={model.id}
        history={history}
        periods={model.periods}
        method={method}
        finished
      />
      <Section title="Periods">
        <PeriodTable model={model} />
      </Section>
      <Section title="Settings">
        <Particulars
          rows={[
            ["Method", method.label],
            ...settingsOf(method).map(({ setting, label }): [string, number] => [
              label,
              settings[setting],
            ]),
          ]}
        />
      </Section>
    </Page>
  );
}
