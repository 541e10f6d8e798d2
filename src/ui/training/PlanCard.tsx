import { Play } from "lucide-react";
import type { ReactNode } from "react";
import { methodOf } from "../../study/api/training";
import type { TrainingPlan } from "../../study/services/training";
import { describeBackend } from "../../study/training-labels";
import type { Result } from "../frame/use-load";
import { Await } from "../kit/Await";
import { Button } from "../kit/Button";
import { formatBytes, formatCompact, formatDuration, plural } from "../kit/format";
import { Notice } from "../kit/Notice";
import { Particulars } from "./Particulars";

/** An estimate is good to a factor of two, and should not look better. */
function roughly(value: number): number {
  const digits = value.toExponential().startsWith("1") ? 2 : 1;
  return Number(value.toPrecision(digits));
}

/** What the run will be and need, and the button that starts it. */
export function PlanCard(props: { plan: Result<TrainingPlan>; onStart: () => void }): ReactNode {
  const { plan } = props;
  return (
    <section className="card stack plan-card" aria-label="This run">
      <h2>This run</h2>
      <Await result={plan} label="Sizing up the texts" keep>
        {({ periods, settings, backend, threads, notice, estimate }) => (
          <>
            <Particulars
              rows={[
                [
                  "Texts",
                  `${formatCompact(periods.reduce((sum, { tokens }) => sum + tokens, 0))} words in ${plural(periods.length, "period")}`,
                ],
                ["Method", methodOf(settings).label],
                ["Vectors", plural(settings.dimensions, "dimension")],
                ["Runs with", describeBackend(backend, threads)],
                ["Time", `about ${formatDuration(roughly(estimate.seconds))}`],
                ["Memory", `about ${formatBytes(roughly(estimate.memoryBytes))}`],
                ["Storage", `about ${formatBytes(roughly(estimate.storageBytes))}`],
              ]}
            />
            {notice && <Notice tone="warning">{notice}</Notice>}
            {estimate.refusal && (
              <Notice tone="error" title="This run cannot start">
                {estimate.refusal}
              </Notice>
            )}
          </>
        )}
      </Await>
      {/* Not disabled while a plan loads: leaving a field to press it starts a new one. */}
      <Button
        variant="primary"
        icon={Play}
        isDisabled={Boolean(plan.error || plan.value?.estimate.refusal)}
        onPress={props.onStart}
      >
        Start training
      </Button>
    </section>
  );
}
