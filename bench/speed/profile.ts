// Where a run's time goes: by job, in discovery, and with no worker busy.
import { sum } from "simple-statistics";
import { findFiles } from "../../src/cli/find-files";
import { printLine, printTable } from "../../src/cli/output";
import type { Embedding } from "../../src/model/embedding";
import { seededRandom } from "../../src/numeric/random";
import { withStudy } from "../../src/platform/node/studies";
import type { Pool } from "../../src/ports/pool";
import type { Jobs } from "../../src/study/jobs";
import { strideFor } from "../../src/training/backend";
import { searchAfresh } from "../../src/training/discovery";
import { findStableWords } from "../../src/training/stable-words";
import { frequentWords } from "../../src/training/vocabulary";
import { wasmBackend } from "../../src/training/wasm/backend";
import { timed } from "./stopwatch";

const DISCOVERY = ["shardUnits", "findNeighbours", "findStableWords"];
/** Jobs that one worker does while the others wait. */
const LONE = ["readReplica"];

/**
 * From now on, adds up each job's seconds, and those in which no job was spread over the workers.
 * A worker's time is counted once, for the oldest of the calls that it has in hand.
 */
export function watchPool(pool: Pool<Jobs>): () => { byJob: Map<string, number>; serial: number } {
  const byJob = new Map<string, number>();
  const lane = pool.lane.bind(pool);
  const calls = Array.from({ length: pool.size }, () => new Set<{ name: string }>());
  let [serial, since] = [0, performance.now()];
  const tally = (): void => {
    const seconds = (performance.now() - since) / 1000;
    since = performance.now();
    const names = calls.flatMap(([oldest]) => oldest?.name ?? []);
    for (const name of names) byJob.set(name, (byJob.get(name) ?? 0) + seconds);
    if (names.length === 0) serial += seconds;
  };
  pool.lane = (index) =>
    new Proxy(lane(index), {
      get: (jobs, name: keyof Jobs) =>
        LONE.includes(name)
          ? jobs[name]
          : async (...args: unknown[]) => {
              // Sending copies the arguments on this thread, which is serial work too.
              const answer = (jobs[name] as (...args: unknown[]) => Promise<unknown>)(...args);
              const call = { name };
              tally();
              calls[index].add(call);
              return answer.finally(() => (tally(), calls[index].delete(call)));
            },
    });
  return () => (tally(), { byJob: new Map(byJob), serial });
}

function padded({ dimensions, periods }: Embedding): Float32Array[] {
  const stride = strideFor(dimensions);
  return periods.map(({ words, vectors }) => {
    const rows = new Float32Array(words.length * stride);
    words.forEach((_, row) =>
      rows.set(vectors.subarray(row * dimensions, (row + 1) * dimensions), row * stride),
    );
    return rows;
  });
}

const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;

export function profile(corpus: string, minCount?: number): Promise<void> {
  return withStudy({}, async ({ study, training, corpus: texts }) => {
    const watched = watchPool(study.pool);
    const { seconds } = await timed(async () => {
      await texts.add(await findFiles([corpus]));
      await training.run(await training.create({ settings: { minCount }, backend: "wasm" }));
    });
    const { byJob, serial } = watched();
    const parallel = sum([...byJob.values()]);
    const embedding = await study.embedding(study.model().id);
    printLine(
      `\nProfile: ${seconds.toFixed(1)} s on ${study.pool.size} threads. Words a period: ${embedding.periods.map(({ words }) => words.length).join(", ")}`,
    );
    printTable(
      ["job", "worker seconds", "share"],
      [...byJob]
        .sort((a, b) => b[1] - a[1])
        .slice(0, 8)
        .map(([name, own]) => [name, own.toFixed(1), percent(own / (parallel + serial))]),
    );
    printLine(
      `Serial: ${serial.toFixed(1)} s, which is ${percent(serial / (serial + parallel))} of all work and ${percent(serial / seconds)} of this run's time.`,
    );

    const neighbours = await searchAfresh(
      wasmBackend(study.pool),
      embedding.periods,
      padded(embedding),
      strideFor(embedding.dimensions),
    );
    const stable = findStableWords(embedding.periods, neighbours);
    const pairs = embedding.periods.flatMap((period, index) =>
      [...period.stable].map((flag, row) => [flag, stable[index][row]]),
    );
    const [ours, exact, both] = [
      sum(pairs.map(([a]) => a)),
      sum(pairs.map(([, b]) => b)),
      sum(pairs.map(([a, b]) => a & b)),
    ];
    const discovery = sum(DISCOVERY.map((name) => byJob.get(name) ?? 0));
    printLine(
      `Discovery: ${percent(discovery / (parallel + serial))} of the work. Its last iteration found ${percent(both / exact)} of exact search's ${exact} stable words, and ${percent(both / ours)} of its own are among them.`,
    );
  });
}

/** One exact search of two periods of random vectors. */
export function searchGenerated(rows: number): Promise<void> {
  return withStudy({}, async ({ study }) => {
    const [random, stride] = [seededRandom(1), strideFor(100)];
    const vectors = [0, 1].map(() =>
      Float32Array.from({ length: rows * stride }, () => random() - 0.5),
    );
    const periods = vectors.map(() => frequentWords(new Uint32Array(rows).fill(1), 1));
    const { seconds } = await timed(() =>
      searchAfresh(wasmBackend(study.pool), periods, vectors, stride),
    );
    printLine(
      `An exact search at ${rows} words a period takes ${(seconds / 2).toFixed(1)} s a period.`,
    );
  });
}
