import { firstIndex, range } from "../numeric/indices";
import type { Footprint } from "./cost";
import { MIN_COUNTS } from "./defaults";
import type { TrainingAlgorithm } from "./methods/method";
import type { Settings } from "./settings";
import { type CountedText, trainingSetOf } from "./training-set";
import { wordsWith } from "./vocabulary";

/** What the machine can spare, where it says. */
export interface Capacity {
  memoryBytes?: number;
  storageBytes?: number;
}

const ASSUMED_MEMORY = 8 * 2 ** 30;
/** Half of WebAssembly's address space, which is also the largest array that browsers allocate. */
const WORKER_MEMORY = 2 ** 31;
export const MOST_PERIODS = 400;

const sizeOf = (bytes: number): string =>
  bytes < 1e9 ? `${Math.ceil(bytes / 1e6)} MB` : `${(bytes / 1e9).toFixed(1)} GB`;

const APP_BYTES = 450e6;
const THREAD_BYTES = 90e6;
/** Of a document's entries in the catalogue and the corpus, while they are made or saved. */
const DOCUMENT_BYTES = 300;

export interface Demand {
  algorithm: TrainingAlgorithm;
  counted: CountedText;
  settings: Settings;
}

/** What a run takes, with the program around it. */
export function footprintOf({ algorithm, counted, settings }: Demand, threads: number): Footprint {
  const own = algorithm.footprint(trainingSetOf(counted, settings.minCount), settings, threads);
  const around = APP_BYTES + threads * THREAD_BYTES + counted.documents * DOCUMENT_BYTES;
  return { ...own, memoryBytes: around + own.memoryBytes };
}

/**
 * Each thread holds a copy of the model. Those past the first may take half of the memory that it
 * leaves, so a machine with many cores uses fewer of them and is not refused.
 */
export function threadsThatFit(demand: Demand, available: number, capacity: Capacity): number {
  const bytes = (threads: number): number => footprintOf(demand, threads).memoryBytes;
  const room = (bytes(1) + (capacity.memoryBytes ?? ASSUMED_MEMORY)) / 2;
  const modest = Math.max(
    1,
    firstIndex(available, (index) => bytes(index + 1) > room),
  );
  // But one worker's share of the rows must fit it too.
  const enough = range(modest, available + 1).find(
    (threads) => !shortfall(demand, threads, capacity),
  );
  return enough ?? modest;
}

function shortfall(demand: Demand, threads: number, capacity: Capacity): string | undefined {
  const { memoryBytes, workerBytes, storageBytes } = footprintOf(demand, threads);
  const limits: [string, number, number][] = [
    ["of memory", memoryBytes, capacity.memoryBytes ?? ASSUMED_MEMORY],
    ["in one worker", workerBytes, WORKER_MEMORY],
    ["of storage", storageBytes, capacity.storageBytes ?? Infinity],
  ];
  const passed = limits.find(([, needed, available]) => needed > available);
  return (
    passed &&
    `This needs about ${sizeOf(passed[1])} ${passed[0]}, and there is room for ${sizeOf(passed[2])}.`
  );
}

/** Why a job cannot run, and the setting that would let it. */
export function refusalOf(demand: Demand, threads: number, capacity: Capacity): string | undefined {
  const { counted, settings } = demand;
  if (counted.uses.every((counts) => wordsWith(counts, settings.minCount) === 0)) {
    return `No word has ${settings.minCount} uses in any period. Lower the minimum count, make the periods longer, or add more text.`;
  }
  const reason = shortfall(demand, threads, capacity);
  if (!reason) return;
  const fits = (change: Partial<Settings>, count = threads): boolean =>
    !shortfall({ ...demand, settings: { ...settings, ...change } }, count, capacity);
  const minCount = MIN_COUNTS.find(
    (least) => least > settings.minCount && fits({ minCount: least }),
  );
  const dimensions = [200, 100, 48].find(
    (fewer) => fewer < settings.dimensions && fits({ dimensions: fewer }),
  );
  const count = [8, 4, 2, 1].find((fewer) => fewer < threads && fits({}, fewer));
  const remedies = [
    minCount && `a minimum count of ${minCount}`,
    dimensions && `${dimensions} dimensions`,
    count && `${count} ${count === 1 ? "thread" : "threads"}`,
  ].filter(Boolean);
  return `${reason} ${remedies.length > 0 ? `It would fit with ${remedies.join(", or with ")}.` : "Free some room, or train on part of the corpus."}`;
}
