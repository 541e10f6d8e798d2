import type { Settings } from "../../study/api/training";
import type { TrainingRequest } from "../../study/services/training";
import { useServices } from "../frame/study-context";
import { useTask } from "../frame/use-load";
import { useGo, useView } from "../frame/view";

export interface Trainer {
  start(request: TrainingRequest): void;
  /** With another method or, without one, another seed. */
  repeat(model: string, method?: Settings["method"]): void;
  resume(model: string): void;
  running: boolean;
  error?: unknown;
}

/** Starts or resumes training from any screen, and shows it on the training screen. */
export function useTrainer(): Trainer {
  const go = useGo();
  const { screen } = useView();
  const { training } = useServices();
  const { run, running, error } = useTask(async (_, prepare: () => Promise<string>) => {
    const model = await prepare();
    go({ screen: "train", run: model, model: null }, { replace: screen === "train" });
    scrollTo(0, 0);
    await training.run(model, true);
  });
  return {
    start: (request) => void run(() => training.create(request)),
    repeat: (model, method) => void run(() => training.repeat(model, method)),
    resume: (model) => void run(async () => model),
    running,
    error,
  };
}
