// Whether WebGPU learns what WebAssembly does: node scripts/run.js bench/webgpu.ts PLANTED…
import { Command } from "commander";
import { mkdir } from "node:fs/promises";
import { basename, join } from "node:path";
import { mean } from "simple-statistics";
import { readPaths } from "../src/cli/reading";
import type { Embedding } from "../src/model/embedding";
import { vectorFileName, writeWord2vec } from "../src/model/files/write-word2vec";
import { writeOutput } from "../src/platform/node/output-file";
import { withStudy } from "../src/platform/node/studies";
import type { Services } from "../src/study/services";
import { withBackend } from "../src/study/training/backends";
import { type Backend, NEIGHBOURS } from "../src/training/backend";
import { searchAfresh } from "../src/training/discovery";
import { similaritiesTo } from "../src/training/reference";
import type { BackendName } from "../src/training/settings";
import { printMarkdown, share } from "./evaluation/markdown";
import { type PlantedScores, readSwaps, scorePlanted } from "./evaluation/planted";

const BACKENDS = ["wasm", "webgpu"] as const;
const SCORES = ["self", "partner"] as const;
const LARGEST_GAP = 0.1;
const QUERIES = 500;

const program = new Command("node scripts/run.js bench/webgpu.ts")
  .description("Trains on both back ends with default settings, and compares their scores.")
  .argument("<folder...>", "each with corpus/ and truth.csv; the nth is trained with seed n")
  .option("--vectors <dir>", "also export each model's vectors, to DIR/FOLDER-BACKEND")
  .parse();
const { vectors: exportFolder } = program.opts<{ vectors?: string }>();

async function train(
  { training, study }: Services,
  backend: BackendName,
  seed: number,
): Promise<Embedding> {
  const model = await training.create({ backend, settings: { seed } });
  await training.run(model);
  const record = study.model(model).training!;
  if (record.backend !== backend) throw new Error(record.notices.join("\n"));
  return study.embedding(model);
}

async function exportVectors(embedding: Embedding, folder: string): Promise<void> {
  await mkdir(folder, { recursive: true });
  for (const period of embedding.periods) {
    const text = await writeWord2vec(embedding, period, "text").text();
    await writeOutput(join(folder, vectorFileName(period, "text")), text, true);
  }
}

/** How many of `QUERIES` words of the first period get brute force's ten neighbours, in its order. */
async function exactLists(
  backend: Backend,
  { dimensions, periods: [period] }: Embedding,
): Promise<number> {
  const { vectors } = period;
  const rows = period.words.length;
  // The default dimensions are multiples of four, so these kernels need no padding.
  const centre = new Float32Array(dimensions);
  const [found] = await searchAfresh(backend, [period], [vectors], dimensions);
  const queries = Array.from({ length: QUERIES }, (_, i) => Math.floor((i * rows) / QUERIES));
  return queries.filter((row) => {
    const cosines = similaritiesTo(row, vectors, centre);
    const nearest = [...cosines.keys()]
      .sort((a, b) => cosines[b] - cosines[a])
      .slice(0, NEIGHBOURS);
    return nearest.every((other, k) => found[row * NEIGHBOURS + k] === other);
  }).length;
}

const scores: Record<BackendName, PlantedScores[]> = { wasm: [], webgpu: [] };
const exact: number[] = [];
let adapter = "";
for (const [index, folder] of program.args.entries()) {
  await withStudy({}, async (services) => {
    await readPaths(services, [join(folder, "corpus")], {});
    for (const name of BACKENDS) {
      const embedding = await train(services, name, index + 1);
      scores[name].push(scorePlanted(await readSwaps(folder), embedding));
      console.error(folder, name, scores[name].at(-1));
      if (exportFolder)
        await exportVectors(embedding, join(exportFolder, `${basename(folder)}-${name}`));
      if (name === "wasm") continue;
      await withBackend(services.study.host, name, 1, async (backend) => {
        adapter = backend.description;
        exact.push(await exactLists(backend, embedding));
      });
    }
  });
}

const average = (name: BackendName, score: (typeof SCORES)[number]): number =>
  mean(scores[name].map((run) => run[score]));
printMarkdown(
  adapter,
  ["Back end", ...SCORES],
  BACKENDS.map((name) => [
    name,
    ...SCORES.map(
      (score) =>
        `${share(average(name, score))} (${scores[name].map((run) => share(run[score])).join(", ")})`,
    ),
  ]),
);
console.log(`Neighbour lists equal to brute force, of ${QUERIES}: ${exact.join(", ")}`);
const apart = SCORES.some(
  (score) => Math.abs(average("wasm", score) - average("webgpu", score)) > LARGEST_GAP,
);
if (apart || exact.some((lists) => lists < QUERIES)) process.exitCode = 1;
