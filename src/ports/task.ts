export interface Progress {
  /** What is being done, in the user's words. */
  task: string;
  /** From 0 to 1. */
  done: number;
}

export type OnProgress = (progress: Progress) => void;

/** How whoever asked for long work follows it, and stops it. */
export interface Task {
  signal?: AbortSignal;
  onProgress?: OnProgress;
}

/** Reports progress, or throws if the task has been cancelled. */
export function reporterOf({ signal, onProgress }: Task = {}): OnProgress {
  return (progress) => {
    signal?.throwIfAborted();
    onProgress?.(progress);
  };
}

/** A step of a task, whose own progress fills the stretch between two shares of the whole. */
export function stepOf({ signal, onProgress }: Task, from: number, to: number): Task {
  return {
    signal,
    onProgress: ({ task, done }) => onProgress?.({ task, done: from + done * (to - from) }),
  };
}
