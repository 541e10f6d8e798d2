import { keyOf, prefixOf } from "../../ports/keys";
import { putRecord } from "../../ports/store";
import { DeviceError } from "../../training/backend";
import { shareDone, workLeft } from "../../training/cost";
import { sketch } from "../../training/live/sketch";
import { methodOf } from "../../training/methods";
import type { Trained } from "../../training/methods/method";
import { Interrupted, type IterationEnd } from "../../training/run";
import type { Model, Training } from "../model";
import type { OpenStudy } from "../open-study";
import { withBackend } from "./backends";
import { Checkpoints } from "./checkpoints";
import { trainingOf, type TrainingSetup } from "./planning";
import { saveTrained } from "./save-trained";
import type { Session } from "./session";

const SKETCHING = "A quick sketch of all periods together";

/** Trains a model from its last checkpoint to its end, keeping the manifest in step. */
export async function runToEnd(
  study: OpenStudy,
  setup: TrainingSetup,
  session: Session,
): Promise<void> {
  const { store, host } = study;
  const id = session.model;
  const method = methodOf(setup.settings);
  // A run's own first picture may not be of all periods, or not come within its first tenth.
  const needsSketch =
    (!method.pooledStart && setup.periods.length > 1) || shareDone(session.work, 1) >= 0.1;

  const note = (training: Training, change: Partial<Model> = {}): Promise<void> =>
    study.update((manifest) => ({
      ...manifest,
      models: manifest.models.map((model) =>
        model.id === id ? { ...model, training, ...change } : model,
      ),
    }));

  const attempt = (): Promise<Trained> => {
    const { backend: name, threads, history } = session.training;
    const { storageBytes } = setup.algorithm.footprint(setup.data, setup.settings, threads);
    const checkpoints = new Checkpoints(store, id, note, storageBytes);
    // Where the store ends with the program, only a lost GPU sends a run back to a checkpoint.
    const resumable = !host.temporary || name === "webgpu";
    const finish = async (step: IterationEnd): Promise<"go" | "stop"> => {
      session.record(step);
      await session.show(step.glimpse, method.stages[step.iteration.stage]);
      if (resumable && (step.lasting || session.halting || checkpoints.due))
        await checkpoints.take(session.training, step);
      return session.proceedOrStop();
    };
    const { algorithm, settings, data, corpus, periods } = setup;
    const run = { settings, data, corpus, periods, threads, checkpoints, history };
    return withBackend(host, name, threads, async (backend) => {
      const equipped = { ...run, backend, pool: host.pool };
      if (session.filming?.glimpses === 0 && needsSketch) {
        await sketch(equipped, workLeft(session.work, history.length), async ({ glimpse }) => {
          await session.show(glimpse, SKETCHING);
          return session.halting ? "stop" : "go";
        });
      }
      return algorithm.train({ ...equipped, finish });
    }).finally(() => checkpoints.stored());
  };

  const onWebAssembly = async (error: unknown): Promise<Trained> => {
    if (!(error instanceof DeviceError)) throw error;
    const saved = trainingOf(study, id);
    const notice = `The GPU failed, so training went on with WebAssembly from the last checkpoint. The cause: ${error.message}`;
    session.rewind({ ...saved, backend: "wasm", notices: [...saved.notices, notice] });
    await note(structuredClone(session.training));
    return attempt();
  };

  let trained: Trained;
  try {
    trained = await attempt().catch(onWebAssembly);
  } catch (error) {
    if (error instanceof Interrupted) return;
    throw error;
  }
  if (session.filming) {
    const { dimensions, periods } = trained.embedding;
    const last = { stride: dimensions, periods: periods.map(({ vectors }) => vectors) };
    await session.show(async () => last, "Finished", 1);
    await putRecord(store, keyOf("films", id), await session.filming.end());
  }
  await saveTrained(study, id, trained, session.training.threads);
  session.clock();
  session.training.ending = trained.ending;
  session.training.notices = [...session.training.notices, ...(trained.notices ?? [])];
  await note(session.training, { ready: true });
  await store.remove(prefixOf("checkpoint", id));
}
