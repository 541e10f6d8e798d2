import type { Pool } from "../../../ports/pool";
import type { Round, SkipGramTask, SkipGramTrainer, Weights } from "../../backend";
import type { TrainingJobs } from "../../jobs";
import { tokensIn } from "../../text";
import type { Gpu } from "../gpu";
import { Workspace } from "../workspace";
import { applyPass } from "./apply";
import { batchesOf, type RoundPart, splitRound } from "./batches";
import { descendPass } from "./descend";
import { linkPass } from "./link";
import { DeviceModel } from "./model";

/** Firefox takes 100 ms over any wait for the device, so there is one only after so many words. */
const WORDS_A_WAIT = 1 << 21;

/** The parts' texts in order, with every worker sampling one ahead. */
async function* sampled(
  pool: Pool<TrainingJobs>,
  { subsampler }: SkipGramTask,
  parts: RoundPart[],
): AsyncGenerator<[RoundPart, Uint32Array]> {
  const ahead: Promise<Uint32Array>[] = [];
  const request = (index: number): void => {
    if (index >= parts.length) return;
    const text = pool
      .lane(index % pool.size)
      .sampleText(parts[index].text, subsampler, parts[index].seed);
    // Its failure is thrown when its turn comes.
    text.catch(() => undefined);
    ahead.push(text);
  };
  for (let index = 0; index < pool.size; index++) request(index);
  for (const [index, part] of parts.entries()) {
    const text = await ahead.shift()!;
    request(index + pool.size);
    yield [part, text];
  }
}

function meanLoss(losses: Float32Array): number {
  let [loss, pairs] = [0, 0];
  for (let at = 0; at < losses.length; at += 2) {
    loss += losses[at];
    pairs += losses[at + 1];
  }
  return pairs > 0 ? loss / pairs : 0;
}

export function skipGramTrainer(
  gpu: Gpu,
  pool: Pool<TrainingJobs>,
  task: SkipGramTask,
  start: Weights,
): Promise<SkipGramTrainer> {
  const { commands, device } = gpu;
  return Workspace.open(gpu, async (space) => {
    const model = new DeviceModel(space, task, start);
    const [link, descend, apply] = await Promise.all([
      linkPass(gpu, model),
      descendPass(gpu, model),
      applyPass(gpu, model),
    ]);
    const { text, heads, losses } = model.buffers;
    let [unmeasured, unawaited] = [0, 0];
    let earlier: Promise<unknown> | undefined;
    /** As last read, until the next round. */
    let weights: Promise<Float32Array> | undefined;

    const train = async (round: Round): Promise<number | undefined> => {
      weights = undefined;
      commands.clear(losses);
      for await (const [part, sample] of sampled(pool, task, splitRound(round))) {
        commands.write(text, sample);
        commands.clear(heads);
        let base = 1;
        for (const batch of batchesOf(part, sample.length)) {
          link(batch, base);
          descend(batch, (slab) => apply(batch, slab, base));
          base += batch.windows * model.constants.SLOTS;
        }
        commands.submit();
        if ((unawaited += sample.length) < WORDS_A_WAIT) continue;
        // One stretch waits in the queue while another runs, so the GPU is neither idle nor flooded.
        await earlier;
        // A failure shows in `checked`.
        earlier = device.queue.onSubmittedWorkDone().catch(() => undefined);
        unawaited = 0;
      }
      if ((unmeasured += tokensIn(round.text)) < WORDS_A_WAIT && !round.measured) return;
      unmeasured = unawaited = 0;
      return meanLoss(new Float32Array(await gpu.read(losses)));
    };

    return {
      train: (round) => gpu.checked(() => train(round)),
      async read(matrix) {
        const all = await (weights ??= gpu.checked(() => model.weights.read()));
        return matrix === "words" ? all.slice(0, all.length / 2) : all.slice(all.length / 2);
      },
      async release() {
        space.release();
        // The workers cache the text that they sample. One that has died holds nothing.
        await Promise.allSettled(
          Array.from({ length: pool.size }, (_, index) => pool.lane(index).releaseTraining()),
        );
      },
    };
  });
}
