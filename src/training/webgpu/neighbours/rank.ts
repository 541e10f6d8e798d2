import { CANDIDATES, NEIGHBOURS } from "../../backend";
import { MOST_TRAFFIC } from "../commands";
import { compile } from "../kernel";
import type { Slabs } from "../slabs";
import type { Workspace } from "../workspace";
import code from "./rank.wgsl?raw";

/** Gives the nearest of each row's candidates. The next period may be queued before that settles. */
export type RankPass = (candidates: GPUBuffer, rows: number) => Promise<Int32Array>;

export async function rankPass(space: Workspace, units: Slabs): Promise<RankPass> {
  const { gpu } = space;
  const nearest = space.allocate(units.rows * NEIGHBOURS);
  const constants = { CANDIDATES, NEIGHBOURS, COLUMNS: units.stride / 4 };
  const kernel = await compile(gpu, {
    code: [units.reader("unit"), code],
    constants,
    shared: true,
  });
  const traffic = CANDIDATES * units.stride;
  const rowsAtOnce = Math.floor(MOST_TRAFFIC / traffic);
  return async (candidates, rows) => {
    const launch = kernel({ ...units.named, candidates, nearest });
    for (let first = 0; first < rows; first += rowsAtOnce) {
      const items = Math.min(rowsAtOnce, rows - first);
      launch([items, first], items * traffic);
    }
    return new Int32Array(await gpu.read(nearest, rows * NEIGHBOURS * 4));
  };
}
