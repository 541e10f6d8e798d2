import { CANDIDATES, NEIGHBOURS } from "../backend";
import { Kernels } from "./kernels";

/** Some of a period's rows, as unit vectors of 16-bit integers. */
export interface UnitRows {
  places: Uint32Array;
  units: Uint8Array<ArrayBuffer>;
}

/** The rows of one period whose neighbours a worker finds. */
export interface Search {
  period: number;
  /** All that the period has. */
  rows: number;
  first: number;
  queries: number;
}

/** The candidates scanned at a time fit the first-level cache. */
const PANEL_BYTES = 24 << 10;
/** The kernel reads a few rows past the last. */
const SLACK = 8;

/** Shares out all periods' rows so that each worker has as many products to compute. */
export function shareSearches(sizes: readonly number[], workers: number): Search[][] {
  const share = sizes.reduce((sum, rows) => sum + rows * rows, 0) / workers;
  const searches = Array.from({ length: workers }, (): Search[] => []);
  let passed = 0;
  sizes.forEach((rows, period) => {
    const cut = (worker: number): number =>
      worker === workers
        ? rows
        : Math.min(rows, Math.max(0, Math.round((worker * share - passed) / rows)));
    searches.forEach((own, worker) => {
      if (cut(worker + 1) > cut(worker))
        own.push({ period, rows, first: cut(worker), queries: cut(worker + 1) - cut(worker) });
    });
    passed += rows * rows;
  });
  return searches;
}

/** Finds neighbours in a worker, and keeps the candidates of the last exact search. */
export class NeighbourSearch {
  private readonly kernels = new Kernels();
  private readonly bytes: number;
  private readonly panelRows: number;
  private readonly lists: number[];
  private readonly at: Record<"units" | "panel" | "nearest", number>;

  constructor(
    private readonly searches: Search[],
    stride: number,
  ) {
    const { kernels } = this;
    const most = Math.max(0, ...searches.map(({ rows }) => rows));
    this.bytes = stride * 2;
    this.panelRows = Math.ceil(PANEL_BYTES / this.bytes / 8) * 8;
    this.lists = searches.map(({ queries }) =>
      kernels.allocate((queries + SLACK) * CANDIDATES * 8),
    );
    this.at = {
      units: kernels.allocate((most + SLACK) * this.bytes),
      panel: kernels.allocate(this.panelRows * this.bytes),
      nearest: kernels.allocate(most * NEIGHBOURS * 4),
    };
  }

  /** For each search, given its period's rows in parts: the nearest rows to each query. */
  find(parts: UnitRows[][], exact: boolean): Int32Array<ArrayBuffer>[] {
    const { kernels, at, bytes } = this;
    return this.searches.map(({ rows, first, queries }, search) => {
      const target = kernels.bytes(at.units, rows * bytes);
      for (const { places, units } of parts[search]) {
        places.forEach((place, i) =>
          target.set(units.subarray(i * bytes, (i + 1) * bytes), place * bytes),
        );
      }
      if (exact)
        kernels.run.search(
          at.units,
          rows,
          bytes,
          first,
          queries,
          this.lists[search],
          at.panel,
          this.panelRows,
        );
      kernels.run.rank(at.units, bytes, first, queries, this.lists[search], at.nearest);
      return new Int32Array(kernels.bytes(at.nearest, queries * NEIGHBOURS * 4).slice().buffer);
    });
  }
}
