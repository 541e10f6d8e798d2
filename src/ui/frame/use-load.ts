import { useEffect, useEffectEvent, useRef, useState } from "react";
import type { Progress, Task } from "../../study/api/calls";
import { alertUser } from "./Alerts";

export interface Result<T> {
  /** Only ever the answer for the present key. */
  value?: T;
  /** The last answer for any key, to show dimmed while the next one loads. */
  latest?: T;
  error?: unknown;
  loading: boolean;
  progress?: Progress;
  retry(): void;
  /** Stops the work. `error` is then an AbortError. */
  cancel(): void;
}

type Outcome<T> = Omit<Result<T>, "retry" | "cancel"> & { id?: string };

/** Calls `load` whenever `key`, compared as JSON, changes. Without `load` it stays idle. */
export function useLoad<T>(
  key: unknown[],
  load: ((task: Task) => Promise<T>) | undefined,
): Result<T> {
  const [attempt, setAttempt] = useState(0);
  const [outcome, setOutcome] = useState<Outcome<T>>({ loading: false });
  const id = load && JSON.stringify([attempt, key]);
  const start = useEffectEvent(async (task: Task) => load!(task));
  const stop = useRef<AbortController>(null);

  useEffect(() => {
    if (!id) return;
    let awaited = true;
    const controller = (stop.current = new AbortController());
    const report = (next: Outcome<T>): void => {
      if (!awaited) return;
      // Progress comes on a channel of its own, and may arrive after the result.
      awaited = next.loading;
      setOutcome(({ latest }) => ({ id, latest, ...next }));
    };
    const { signal } = controller;
    signal.onabort = () => report({ loading: false, error: signal.reason });
    start({ signal, onProgress: (progress) => report({ loading: true, progress }) }).then(
      (value) => report({ loading: false, value, latest: value }),
      (error: unknown) => report({ loading: false, error }),
    );
    return () => {
      awaited = false;
      controller.abort();
    };
  }, [id]);

  const retry = (): void => setAttempt(attempt + 1);
  const cancel = (): void => stop.current?.abort();
  if (!id) return { loading: false, retry, cancel };
  return outcome.id === id
    ? { ...outcome, retry, cancel }
    : { loading: true, latest: outcome.latest, retry, cancel };
}

export interface Action<Args extends unknown[], T> {
  /** Never rejects: after a failure it gives undefined, and `error` is set. */
  run(...args: Args): Promise<T | undefined>;
  /** Stops every run that is under way. That is no error. */
  cancel(): void;
  running: boolean;
  progress?: Progress;
  error?: unknown;
}

/** Work that the user starts. A failure after they have left the screen is shown as an alert. */
export function useTask<Args extends unknown[], T>(
  work: (task: Task, ...args: Args) => Promise<T>,
): Action<Args, T> {
  const [state, setState] = useState<Omit<Action<Args, T>, "run" | "cancel">>({ running: false });
  const shown = useRef(false);
  const runs = useRef(new Set<AbortController>());
  useEffect(() => {
    shown.current = true;
    return () => void (shown.current = false);
  }, []);

  async function run(...args: Args): Promise<T | undefined> {
    let over = false;
    let error: unknown;
    const controller = new AbortController();
    runs.current.add(controller);
    setState({ running: true });
    try {
      return await work(
        {
          signal: controller.signal,
          onProgress: (progress) => void (over || setState({ running: true, progress })),
        },
        ...args,
      );
    } catch (failure) {
      if (controller.signal.aborted) return;
      error = failure;
      if (!shown.current) alertUser(failure);
    } finally {
      over = true;
      runs.current.delete(controller);
      // Closes the channel that its progress came on.
      controller.abort();
      setState({ running: runs.current.size > 0, error });
    }
  }
  return { ...state, run, cancel: () => runs.current.forEach((run) => run.abort()) };
}
