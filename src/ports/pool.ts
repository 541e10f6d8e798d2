/** Jobs as their caller sees them: arguments and results are copied, and every call is asynchronous. */
export type Lane<Jobs> = {
  [Name in keyof Jobs]: Jobs[Name] extends (...args: infer Args) => infer Result
    ? (...args: Args) => Promise<Awaited<Result>>
    : never;
};

/** Workers that share the study's store. A worker that dies rejects its calls; none hangs. */
export interface Pool<Jobs> {
  readonly size: number;
  /** One worker, started on first use. It keeps its state between calls. */
  lane(index: number): Lane<Jobs>;
}

/** Runs a job for each item on whichever worker is free. Results keep the items' order. */
export async function mapOnPool<Jobs, Item, Result>(
  pool: Pool<Jobs>,
  items: readonly Item[],
  job: (lane: Lane<Jobs>, item: Item, index: number) => Promise<Result>,
): Promise<Result[]> {
  const results = new Array<Result>(items.length);
  let next = 0;
  const work = async (worker: number): Promise<void> => {
    while (next < items.length) {
      const index = next++;
      results[index] = await job(pool.lane(worker), items[index], index).catch((error: unknown) => {
        next = items.length;
        throw error;
      });
    }
  };
  await Promise.all(
    Array.from({ length: Math.min(pool.size, items.length) }, (_, worker) => work(worker)),
  );
  return results;
}

/** Lets every worker finish its call before a failure is passed on, so that none writes afterwards. */
export async function onLanes<T>(lanes: number, work: (lane: number) => Promise<T>): Promise<T[]> {
  const runs = Array.from({ length: lanes }, (_, lane) => work(lane));
  await Promise.allSettled(runs);
  return Promise.all(runs);
}

/** A pool whose workers all run on the calling thread. */
export function inlinePool<Jobs extends object>(createJobs: () => Jobs, size = 1): Pool<Jobs> {
  const lanes = Array.from({ length: size }, () => {
    const jobs = Object.entries(createJobs()) as [string, (...args: unknown[]) => unknown][];
    return Object.fromEntries(
      jobs.map(([name, job]) => [
        name,
        async (...args: unknown[]) => job(...structuredClone(args)),
      ]),
    ) as Lane<Jobs>;
  });
  return { size, lane: (index) => lanes[index] };
}
