import type { ReactNode } from "react";
import { ProgressBar } from "react-aria-components";
import type { Progress } from "../../study/api/calls";
import { Button } from "./Button";
import { formatPercent } from "./format";

/** A progress bar, which drifts while there is no `progress` to show. */
export function Waiting(props: {
  label?: string;
  progress?: Progress;
  onCancel?: () => void;
}): ReactNode {
  const { progress, onCancel } = props;
  const label = progress?.task ?? props.label ?? "Loading";
  const bar = (
    <ProgressBar
      className="waiting"
      aria-label={label}
      maxValue={1}
      value={progress?.done}
      isIndeterminate={!progress}
    >
      <div className="row">
        <span>{label}…</span>
        {progress && <span>{formatPercent(progress.done)}</span>}
      </div>
      <div className="waiting-track">
        <div style={progress && { width: `${progress.done * 100}%` }} />
      </div>
    </ProgressBar>
  );
  if (!onCancel) return bar;
  return (
    <div className="waiting-with-cancel">
      {bar}
      {progress && (
        <Button variant="quiet" onPress={onCancel}>
          Cancel
        </Button>
      )}
    </div>
  );
}
