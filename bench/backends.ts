// A default study on each back end: node scripts/run.js bench/backends.ts CORPUS
import { availableParallelism, cpus } from "node:os";
import { Command } from "commander";
import { findFiles } from "../src/cli/find-files";
import { printLine, printTable } from "../src/cli/output";
import { withStudy } from "../src/platform/node/studies";
import type { BackendName } from "../src/training/settings";
import { readRatings, scorePeriods } from "./men";
import { watchPool } from "./speed/profile";
import { timed } from "./speed/stopwatch";

const program = new Command("node scripts/run.js bench/backends.ts")
  .argument("<corpus>", "a folder of dated texts")
  .requiredOption("--men <file>", "similarity ratings, to show quality beside speed")
  .parse();
const ratings = await readRatings(program.opts<{ men: string }>().men);
const cores = availableParallelism();

function row(backend: BackendName, threads: number): Promise<(string | number)[]> {
  return withStudy({ threads }, async ({ study, training, corpus }) => {
    await corpus.add(await findFiles(program.args));
    const watched = watchPool(study.pool);
    const { seconds } = await timed(async () =>
      training.run(await training.create({ backend, threads })),
    );
    const { serial } = watched();
    const { id, training: record } = study.model();
    if (record!.backend !== backend) throw new Error(record!.notices.join("\n"));
    const { correlation } = scorePeriods(ratings, await study.embedding(id));
    const speed = (await training.benchmark()).find((each) => each.backend === backend)!;
    return [
      speed.description,
      seconds.toFixed(1),
      backend === "wasm" ? serial.toFixed(1) : "",
      (speed.wordsPerSecond / 1e6).toFixed(1),
      correlation.toFixed(3),
      (await training.plan({})).backend,
    ];
  });
}

printLine(`${cores} threads of ${cpus()[0].model}`);
printTable(
  ["", "seconds", "of which on one core", "skip-gram, million words a second", "MEN", "auto takes"],
  [await row("webgpu", cores), await row("wasm", cores), await row("wasm", 2)],
);
