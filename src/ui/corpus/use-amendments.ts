import { useState } from "react";
import type { Progress, Task } from "../../study/api/calls";
import type { Correction, InputFile, ReadingChoices } from "../../study/api/corpus";
import type { RemoteServices } from "../../study/library";
import { useManifest } from "../frame/study-context";
import { useAction } from "../frame/use-result";
import { fetchSample } from "./sample";

/** The changes that the screen can make to the study's texts, which share one progress bar. */
export interface Amendments {
  running: boolean;
  progress?: Progress;
  error?: unknown;
  /** With those that are still being applied, so that a control answers at once. */
  choices: ReadingChoices;
  add(files: InputFile[]): void;
  addSample(): void;
  choose(choices: Partial<ReadingChoices>): void;
  correct(corrections: Correction[]): void;
  remove(paths: string[]): void;
  cancel(): void;
  dismiss(): void;
}

type Change = (corpus: RemoteServices["corpus"], task: Task) => Promise<unknown>;

export function useAmendments(): Amendments {
  const { choices } = useManifest().collection;
  const [pending, setPending] = useState<Partial<ReadingChoices>[]>([]);
  const { run, ...state } = useAction(({ corpus }, task, change: Change) => change(corpus, task));
  async function choose(changed: Partial<ReadingChoices>): Promise<void> {
    setPending((earlier) => [...earlier, changed]);
    await run((corpus, task) => corpus.choose(changed, task));
    setPending((all) => all.filter((other) => other !== changed));
  }
  return {
    ...state,
    choices: Object.assign({}, choices, ...pending),
    add: (files) => void run((corpus, task) => corpus.add(files, {}, task)),
    addSample: () => void run(async (corpus, task) => corpus.add([await fetchSample()], {}, task)),
    choose: (changed) => void choose(changed),
    correct: (corrections) => void run((corpus, task) => corpus.correct(corrections, task)),
    remove: (paths) => void run((corpus, task) => corpus.remove(paths, task)),
    dismiss: () => void run(async () => undefined),
  };
}
