import { CANDIDATES } from "../../backend";
import { compile } from "../kernel";
import type { Workspace } from "../workspace";
import { panelSize } from "./panel";
import code from "./select.wgsl?raw";

/** Two panels of a period with `rows` rows, by their first rows. */
export interface Tile {
  left: number;
  right: number;
  rows: number;
}

/** Tiles must come in order of `left` and then of `right`, which is never the smaller. */
export type SelectPass = (product: GPUBuffer, tile: Tile, candidates: GPUBuffer) => void;

export async function selectPass(space: Workspace, mostRows: number): Promise<SelectPass> {
  const cosines = space.allocate(mostRows * CANDIDATES);
  const kernel = await compile(space.gpu, { code: [code], constants: { CANDIDATES } });
  return (product, { left, right, rows }, candidates) => {
    const size = panelSize(rows);
    const items = left === right ? size : 2 * size;
    kernel({ product, candidates, cosines })([items, size, left, right, rows], items * size);
  };
}
