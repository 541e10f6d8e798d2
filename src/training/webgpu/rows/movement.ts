import { compile } from "../kernel";
import type { Workspace } from "../workspace";
import code from "./movement.wgsl?raw";
import type { PlacedShard } from "./shards";

/** Measures how far the passes that `train` queues move a shard's vectors. */
export type MovementPass = (shard: PlacedShard, train: () => void) => void;

export async function movementPass(
  space: Workspace,
  shards: PlacedShard[],
  stride: number,
): Promise<MovementPass> {
  const { gpu } = space;
  const before = space.allocate(Math.max(...shards.map(({ places }) => places.length)) * stride);
  const kernel = await compile(gpu, {
    code: [code],
    constants: { COLUMNS: stride / 4 },
    shared: true,
  });
  return ({ buffers, places: { length } }, train) => {
    gpu.commands.copy(buffers.vectors, before, length * stride * 4);
    train();
    kernel({ ...buffers, before })([length], length * stride * 4);
  };
}
