import { type ReactNode, useSyncExternalStore } from "react";
import type { Progress } from "../../study/api/calls";
import { Button } from "../kit/Button";
import { ErrorNotice } from "../kit/Notice";
import { Waiting } from "../kit/Waiting";

let failure: unknown;
let redraw: (() => void) | undefined;

/** Shows a failure that no screen is waiting for, such as that of a run left in the background. */
export function alertUser(error: unknown): void {
  // Closing a study cuts its calls short, which is no news to the user.
  if (error instanceof Error && error.name === "AbortError") return;
  failure = error;
  redraw?.();
}

function subscribe(onChange: () => void): () => void {
  const show = ({ reason }: PromiseRejectionEvent): void => alertUser(reason);
  redraw = onChange;
  addEventListener("unhandledrejection", show);
  return () => removeEventListener("unhandledrejection", show);
}

export function Alerts({ progress }: { progress?: Progress }): ReactNode {
  const error = useSyncExternalStore(subscribe, () => failure);
  return (
    <div className="alerts stack">
      {progress && (
        <div className="card">
          <Waiting progress={progress} />
        </div>
      )}
      <ErrorNotice
        error={error}
        action={<Button onPress={() => alertUser(undefined)}>Dismiss</Button>}
      />
    </div>
  );
}
