import { CANDIDATES, type RowTask, type RowTrainer } from "../../backend";
import { throwDeviceError } from "../gpu";
import type { PlacedShard } from "../rows/shards";
import { Slabs } from "../slabs";
import type { Workspace } from "../workspace";
import { normalisePass } from "./normalise";
import { panelPass, panelSize } from "./panel";
import { rankPass } from "./rank";
import { selectPass } from "./select";

/** Finds neighbours among the shards' present vectors. Each period's candidates stay on the device. */
export async function neighbourFinder(
  space: Workspace,
  shards: PlacedShard[],
  task: RowTask,
): Promise<RowTrainer["neighbours"]> {
  const sizes = task.bags.periods.map(({ words }) => words.length);
  const units = new Slabs(space, Math.max(...sizes), task.stride);
  const candidates = sizes.map((rows) => space.allocate(rows * CANDIDATES));
  const [normalise, [leftPanel, rightPanel], select, rank] = await Promise.all([
    normalisePass(space, units, shards, task),
    panelPass(space, units),
    selectPass(space, units.rows),
    rankPass(space, units),
  ]);

  return async (exact) => {
    const dense = exact ? await import("./product").catch(throwDeviceError) : undefined;
    // All periods are queued before any is awaited, so the device never waits for a reading.
    const nearest = sizes.map(async (rows, period) => {
      normalise(period);
      const size = panelSize(rows);
      for (let left = 0; dense && left < rows; left += size) {
        const held = leftPanel(left, rows);
        for (let right = left; right < rows; right += size) {
          dense.withProduct(
            space.gpu,
            [held, rightPanel(right, rows)],
            [task.stride, size],
            (product) => select(product, { left, right, rows }, candidates[period]),
          );
        }
      }
      return rank(candidates[period], rows);
    });
    return Promise.all(nearest);
  };
}
