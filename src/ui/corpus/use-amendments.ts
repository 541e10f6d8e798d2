import { createContext, use, useState } from "react";
import type { Progress, Task } from "../../study/api/calls";
import type { Correction, FilteredOut, InputFile, ReadingChoices } from "../../study/api/corpus";
import type { RemoteServices } from "../../study/library";
import { useArrival } from "../frame/arrival";
import { useManifest } from "../frame/study-context";
import { useAction } from "../frame/use-result";
import { fetchSample } from "./sample";

type Outcome = { removed: number } | FilteredOut;

/** The changes that can be made to the study's texts, which share one progress bar. */
export interface Amendments {
  running: boolean;
  progress?: Progress;
  error?: unknown;
  /** What the user should know of the last change. */
  outcome?: Outcome;
  /** With those that are still being applied, so that a control answers at once. */
  choices: ReadingChoices;
  add(files: InputFile[]): void;
  addSample(): void;
  choose(choices: Partial<ReadingChoices>): void;
  correct(corrections: Correction[]): void;
  remove(paths: string[]): void;
  undoRemoval(): void;
  cancel(): void;
  dismiss(): void;
}

type Change = (
  corpus: RemoteServices["corpus"],
  task: Task,
) => Promise<{ filteredOut?: FilteredOut } | void>;

export const AmendmentsContext = createContext<Amendments | undefined>(undefined);

export function useAmendments(): Amendments {
  return use(AmendmentsContext)!;
}

/** For the study's frame, since a change goes on while the user is on other screens. */
export function useAmendmentState(): Amendments {
  const { choices } = useManifest().collection;
  const [pending, setPending] = useState<Partial<ReadingChoices>[]>([]);
  const [outcome, setOutcome] = useState<Outcome>();
  const { run, ...state } = useAction(async ({ corpus }, task, change: Change, done?: Outcome) =>
    setOutcome((await change(corpus, task))?.filteredOut ?? done),
  );
  async function choose(changed: Partial<ReadingChoices>): Promise<void> {
    setPending((earlier) => [...earlier, changed]);
    await run((corpus, task) => corpus.choose(changed, task));
    setPending((all) => all.filter((other) => other !== changed));
  }
  const add = (files: InputFile[]): void =>
    void run((corpus, task) =>
      corpus.addInLots(files.length, (from, to) => files.slice(from, to), task),
    );
  const addSample = (): void =>
    void run(async (corpus, task) => corpus.add([await fetchSample()], {}, task));
  useArrival((arrival) => ("sample" in arrival ? addSample() : add(arrival.files)));
  return {
    ...state,
    outcome,
    choices: Object.assign({}, choices, ...pending),
    add,
    addSample,
    choose: (changed) => void choose(changed),
    correct: (corrections) => void run((corpus, task) => corpus.correct(corrections, task)),
    remove: (paths) =>
      void run((corpus, task) => corpus.remove(paths, task), { removed: paths.length }),
    undoRemoval: () => void run((corpus, task) => corpus.undoRemoval(task)),
    dismiss: () => void run(async () => undefined),
  };
}
