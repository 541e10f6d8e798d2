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

/** The kernel takes rows in blocks of this many. */
const BLOCK = 16;
/** What a query costs besides its products, in products. */
const QUERY_COST = 5000;

/** Gives each worker in turn as many rows as `share` pays for. Two of its own rows share a product. */
function deal(sizes: readonly number[], share: number): Search[][] {
  const searches: Search[][] = [[]];
  let room = share;
  sizes.forEach((rows, period) => {
    const cost = rows + QUERY_COST;
    for (let first = 0; first < rows;) {
      if (room <= 0) {
        searches.push([]);
        room = share;
      }
      const afforded = cost - Math.sqrt(Math.max(0, cost * cost - 2 * room));
      const queries = Math.min(rows - first, BLOCK * Math.max(1, Math.ceil(afforded / BLOCK)));
      searches.at(-1)!.push({ period, rows, first, queries });
      room -= queries * (cost - queries / 2);
      first += queries;
    }
  });
  return searches;
}

/** Shares out all periods' rows so that each worker has about as much to do. */
export function shareSearches(sizes: readonly number[], workers: number): Search[][] {
  const least = sizes.reduce((sum, rows) => sum + rows * (rows / 2 + QUERY_COST), 0) / workers;
  for (let share = least + 1; ; share *= 1.01) {
    const searches = deal(sizes, share);
    if (searches.length <= workers)
      return Array.from({ length: workers }, (_, worker) => searches[worker] ?? []);
  }
}

/** Finds neighbours in a worker, and keeps the candidates of the last exact search. */
export class NeighbourSearch {
  private readonly kernels = new Kernels();
  private readonly bytes: number;
  private readonly lists: number[];
  private readonly at: Record<"units" | "coarse" | "floors" | "nearest", number>;

  constructor(
    private readonly searches: Search[],
    stride: number,
  ) {
    const { kernels } = this;
    const most = Math.max(0, ...searches.map(({ rows }) => rows));
    this.bytes = stride * 2;
    this.lists = searches.map(({ queries }) => kernels.allocate(queries * CANDIDATES * 8));
    this.at = {
      units: kernels.allocate(most * this.bytes),
      coarse: kernels.allocate((most + BLOCK) * stride),
      floors: kernels.allocate((most + BLOCK) * 2),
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
      const [lists, end] = [this.lists[search], first + queries];
      if (exact) {
        kernels.run.prepareSearch(
          at.units,
          bytes,
          rows,
          first,
          queries,
          lists,
          at.coarse,
          at.floors,
        );
        // A call for each block: an engine swaps in its optimised code only between calls.
        for (let start = first; start < end; start += BLOCK)
          kernels.run.searchBlock(start, rows, first, end, lists, at.coarse);
      }
      kernels.run.rank(at.units, bytes, first, queries, lists, at.nearest);
      return new Int32Array(kernels.bytes(at.nearest, queries * NEIGHBOURS * 4).slice().buffer);
    });
  }
}
