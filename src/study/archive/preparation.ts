import { OVER_TIME } from "../../analyses/change/comparison";
import { stepOf, type Task } from "../../ports/task";
import type { Services } from "../services";

/** Not every analysis suits every corpus: one period has no changes. */
export function unlessUnsuited<T>(result: Promise<T>): Promise<T | undefined> {
  return result.catch((error: Error) => {
    if (error.name !== "InputError") throw error;
    return undefined;
  });
}

/** Results are worked out when first asked for, which a reader without the texts could not do. */
export async function prepareForReaders(
  { study, texts, changes, epochs }: Services,
  task: Task = {},
): Promise<void> {
  if (!study.manifest.hasTexts) return;
  const trained = study.manifest.models.filter(({ ready, training }) => ready && training);
  const steps: ((task: Task) => Promise<unknown>)[] = [
    ...trained.flatMap(({ id }) => [
      (report: Task) => texts.wordSpreads(id, report),
      (report: Task) => changes.list(id, OVER_TIME, report),
    ]),
    (report) => epochs.timeline(report),
    (report) => epochs.emotions("all", report),
  ];
  for (const [index, step] of steps.entries())
    await unlessUnsuited(step(stepOf(task, index / steps.length, (index + 1) / steps.length)));
}
