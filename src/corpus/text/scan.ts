import { type Lane, mapOnPool, type Pool } from "../../ports/pool";
import { PARTS_IN_FLIGHT } from "../../ports/store";
import { reporterOf, type Task } from "../../ports/task";
import type { Layout } from "../words/layout";
import type { ChunkReader } from "./chunks";
import { type Part, SEGMENT, UNIT } from "./partition";

/** Some two million words: a twentieth of a second's work, after which a scan can be cancelled. */
const BATCH_CHUNKS = 24;

/** In a worker: visits the parts in order, with their layouts' codes if `withMarks`. */
export async function eachPart<Item extends Pick<Part, "key" | "layout">>(
  chunks: ChunkReader,
  parts: Item[],
  withMarks: boolean,
  visit: (part: Item, tokens: Uint32Array, codes?: Uint16Array) => void,
): Promise<void> {
  const read = (at: number): Promise<[Uint32Array, Layout?]> => {
    const { key, layout } = parts[at];
    const both = Promise.all([chunks.tokens(key), withMarks ? chunks.layout(layout) : undefined]);
    // Its failure is thrown when its turn comes.
    both.catch(() => undefined);
    return both;
  };
  const ahead = parts.slice(0, PARTS_IN_FLIGHT).map((_, at) => read(at));
  for (const [at, part] of parts.entries()) {
    const [tokens, layout] = await ahead.shift()!;
    if (at + PARTS_IN_FLIGHT < parts.length) ahead.push(read(at + PARTS_IN_FLIGHT));
    visit(part, tokens, layout?.codes);
  }
}

/** Batches follow from the text alone, so no result depends on the number of workers. */
export function batchesOf(parts: Part[], { wholeUnits = false, least = 0 } = {}): Part[][] {
  const batches: Part[][] = [];
  parts.forEach((part, at) => {
    const goesOn = wholeUnits && parts[at - 1]?.segments.at(UNIT - SEGMENT) === part.segments[UNIT];
    if (goesOn || (batches.at(-1)?.length ?? Infinity) < Math.max(BATCH_CHUNKS, least))
      batches.at(-1)!.push(part);
    else batches.push([part]);
  });
  return batches;
}

export interface Scan<Jobs, Batch, Result> {
  /** What the user is told is being done. */
  label: string;
  batches: Batch[];
  job(lane: Lane<Jobs>, batch: Batch): Promise<Result>;
  /** Takes the results in the batches' order, as they come, so that few are held at once. */
  gather(result: Result, batch: Batch): void;
  /** Sends a batch to one worker every time, which may still hold its chunks. */
  home?(batch: Batch): number;
}

export async function scan<Jobs, Batch, Result>(
  pool: Pool<Jobs>,
  { label, batches, job, gather, home }: Scan<Jobs, Batch, Result>,
  task?: Task,
): Promise<void> {
  const report = reporterOf(task);
  const waiting = new Map<number, Result>();
  let [done, gathered] = [0, 0];
  const run = async (lane: Lane<Jobs>, batch: Batch, index: number): Promise<void> => {
    task?.signal?.throwIfAborted();
    waiting.set(index, await job(lane, batch));
    for (; waiting.has(gathered); waiting.delete(gathered++))
      gather(waiting.get(gathered)!, batches[gathered]);
    report({ task: label, done: ++done / batches.length });
  };
  if (!home) return void (await mapOnPool(pool, batches, run));

  const runLane = async (_: unknown, worker: number): Promise<void> => {
    for (const [index, batch] of batches.entries())
      if (home(batch) % pool.size === worker) await run(pool.lane(worker), batch, index);
  };
  await Promise.all(Array.from({ length: pool.size }, runLane));
}
