import type { ReactNode } from "react";
import type { Result } from "../frame/use-load";
import { Button } from "./Button";
import { ErrorNotice, isInputError, Notice } from "./Notice";
import { Waiting } from "./Waiting";

interface AwaitProps<T> {
  result: Result<T>;
  /** What is being done, until the work reports its own progress. */
  label?: string;
  /** Keeps the last answer in view, dimmed, while the next one loads. */
  keep?: boolean;
  children: (value: T) => ReactNode;
}

/** Shows a result's progress, then its value or why there is none. */
export function Await<T>({ result, label, keep, children }: AwaitProps<T>): ReactNode {
  const { error, loading, progress, retry, cancel } = result;
  if ((error as Error | undefined)?.name === "AbortError")
    return <Notice action={<Button onPress={retry}>Start again</Button>}>You stopped this.</Notice>;
  if (isInputError(error)) return <Notice>{(error as Error).message}</Notice>;
  if (error)
    return <ErrorNotice error={error} action={<Button onPress={retry}>Try again</Button>} />;
  const value = keep ? result.latest : result.value;
  if (value === undefined)
    return loading && <Waiting label={label} progress={progress} onCancel={cancel} />;
  if (!keep) return children(value);
  return (
    <>
      {progress && <Waiting progress={progress} onCancel={cancel} />}
      <div className={loading ? "stack stale" : "stack"} aria-busy={loading}>
        {children(value)}
      </div>
    </>
  );
}
