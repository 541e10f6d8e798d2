import { sum } from "simple-statistics";
import { alignPeriods } from "../../../model/procrustes";
import { range } from "../../../numeric/indices";
import { strideFor } from "../../../numeric/padded-rows";
import { withMatrices } from "../../cooccurrence/held-matrices";
import {
  countingWork,
  heldBytes,
  matrixFootprint,
  type MatrixPlan,
  periodPlans,
  stepCost,
  vectorBytes,
  workOf,
} from "../../cooccurrence/plan";
import { paddedEmbedding, Steps } from "../../cooccurrence/steps";
import type { TrainingRun } from "../../run";
import type { Settings } from "../../settings";
import type { TrainingSet } from "../../training-set";
import type { TrainingAlgorithm } from "../method";

/** The power of the contexts' counts. */
const SMOOTHING = 0.75;
const SVD_STEPS = 4;
/** A column, a value, and a value of the transpose. */
const PAIR_BYTES = 8;
const GROUP_BYTES = { least: 800e6, aThread: 200e6 };

/** The periods whose matrices are held together. Most corpora are one group. */
function groupsOf(data: TrainingSet, settings: Settings, threads: number): MatrixPlan[][] {
  const room = Math.max(GROUP_BYTES.least, GROUP_BYTES.aThread * threads);
  const groups: MatrixPlan[][] = [];
  let used = Infinity;
  for (const plan of periodPlans(data, settings)) {
    const bytes = heldBytes(plan, PAIR_BYTES, settings.dimensions);
    if (used + bytes > room) {
      groups.push([]);
      used = 0;
    }
    used += bytes;
    groups.at(-1)!.push(plan);
  }
  return groups;
}

/** Each period's padded vectors, in a space of its own. A group's last iteration stores them. */
async function factorise(run: TrainingRun): Promise<Float32Array[]> {
  const steps = new Steps(run);
  const { data, settings } = run;
  let vectors: (Float32Array | undefined)[] = data.rows.map(() => undefined);
  for (const plans of groupsOf(data, settings, run.threads)) {
    const withGroup = (found: Float32Array[]): typeof vectors =>
      vectors.map((known, at) => known ?? found[plans.findIndex(({ period }) => period === at)]);
    const end = steps.taken + plans.length + SVD_STEPS;
    if (end <= run.history.length) {
      vectors = withGroup(await run.checkpoints!.load(end, plans.length));
      steps.skipTo(end);
      continue;
    }
    await withMatrices(run, plans, async (matrices) => {
      await matrices.count(SMOOTHING, () => steps.finish("count"));
      const read = (): Promise<Float32Array[]> =>
        matrices.each((lane, { period }) => lane.readSvd(period, "left"));
      for (let step = 1; step <= SVD_STEPS; step++) {
        const loss = await matrices.stepSvd(settings.dimensions);
        const found = step === SVD_STEPS ? await read() : undefined;
        await steps.finish("factorise", {
          loss,
          lasting: found !== undefined,
          state: async () => found ?? [],
          glimpse: async () => ({
            stride: strideFor(settings.dimensions),
            periods: withGroup(found ?? (await read())),
          }),
        });
        if (found) vectors = withGroup(found);
      }
    });
  }
  return vectors.map((found) => found ?? new Float32Array());
}

export const ppmiAndSvd: TrainingAlgorithm = {
  work: (data, settings, threads) =>
    groupsOf(data, settings, threads).flatMap((plans) => [
      ...countingWork(plans, settings, threads),
      ...range(0, SVD_STEPS).map(() => ({
        stage: "factorise",
        words: workOf(plans, threads, stepCost(settings)),
      })),
    ]),
  footprint(data, settings, threads) {
    const groups = groupsOf(data, settings, threads).map((plans) =>
      matrixFootprint(plans, PAIR_BYTES, settings, threads),
    );
    const vectors = vectorBytes(data, settings);
    // A worker's last group may not have been collected when it takes the next.
    const largest = groups.map(({ memoryBytes }) => memoryBytes).sort((a, b) => b - a);
    return {
      memoryBytes: sum(largest.slice(0, 2)) + 5 * vectors,
      workerBytes: Math.max(0, ...groups.map(({ workerBytes }) => workerBytes)),
      storageBytes: 2 * vectors,
    };
  },
  async train(run) {
    const embedding = paddedEmbedding(run, await factorise(run));
    return { embedding: alignPeriods(embedding, "mean"), ending: "completed" };
  },
};
