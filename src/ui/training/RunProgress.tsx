import { Check } from "lucide-react";
import type { ReactNode } from "react";
import { ProgressBar } from "react-aria-components";
import type { Method } from "../../study/api/training";
import type { TrainingStatus } from "../../study/services/training";
import { formatDuration, formatPercent, plural } from "../kit/format";

export function RunProgress(props: { status: TrainingStatus; method: Method }): ReactNode {
  const { done, secondsLeft, state, history, stage } = props.status;
  const stages = [...new Set(Object.values(props.method.stages))];
  const current = stages.indexOf(stage);
  return (
    <div className="card stack">
      <ProgressBar className="run-progress" aria-label="Training" maxValue={1} value={done}>
        <div className="row">
          <span>
            <strong role="status">{state === "paused" ? "Paused" : stage}</strong>
            <span className="muted"> · {plural(history.length, "iteration")} done</span>
          </span>
          <span className="muted">
            {formatPercent(done)}
            {history.length > 0 && ` · about ${formatDuration(secondsLeft)} left`}
          </span>
        </div>
        <div className="waiting-track">
          <div style={{ width: `${done * 100}%` }} />
        </div>
      </ProgressBar>
      {stages.length > 1 && (
        <ol className="run-stages" aria-label="Stages">
          {stages.map((each, index) => (
            <li key={each} aria-current={index === current ? "step" : undefined}>
              <span className="stage-number" aria-hidden>
                {index < current ? <Check size={12} /> : index + 1}
              </span>
              {each}
            </li>
          ))}
        </ol>
      )}
    </div>
  );
}
