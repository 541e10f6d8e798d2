import { reporterOf, type Task } from "../../ports/task";
import { type IterationCost, shareDone } from "../../training/cost";
import type { Iteration } from "../../training/iteration";
import type { TrainingRun } from "../../training/run";
import { wasmBackend } from "../../training/wasm/backend";
import type { OpenStudy } from "../open-study";
import type { TrainingSetup } from "./planning";

/** A run on WebAssembly that leaves nothing in the study. It reports its `work` as `label`. */
export function unsavedRun(
  { pool }: OpenStudy,
  setup: Pick<TrainingSetup, "corpus" | "periods" | "settings" | "data">,
  { work, label, threads }: { work: IterationCost[]; label: string; threads: number },
  task?: Task,
): TrainingRun {
  const history: Iteration[] = [];
  const report = (): void =>
    reporterOf(task)({ task: label, done: shareDone(work, history.length) });
  report();
  return {
    ...setup,
    backend: wasmBackend(pool, threads),
    pool,
    threads,
    history,
    async finish({ iteration }) {
      history.push(iteration);
      report();
      return "go";
    },
  };
}
