// How well the change test finds planted changes, and how long it takes beside training:
// node scripts/run.js bench/changes.ts [--decoys] FOLDER…
import { Command } from "commander";
import { readdir, readFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { mean } from "simple-statistics";
import { OVER_TIME } from "../src/analyses/change/comparison";
import type { ChangeRow } from "../src/analyses/change/listing";
import { hasChanged } from "../src/analyses/change/score";
import { readPaths } from "../src/cli/reading";
import { withStudy } from "../src/platform/node/studies";
import type { Services } from "../src/study/services";
import { type Decoy, plantDecoys } from "./evaluation/decoys";
import { printMarkdown } from "./evaluation/markdown";
import { readSwaps, scorePlanted, type Swap } from "./evaluation/planted";

const STRONG = 0.5;
/** Each column, with its decimals. */
const COLUMNS = {
  Tested: 0,
  "Top 100": 1,
  "By cosine": 1,
  Recall: 3,
  Onset: 3,
  False: 1,
  Meaning: 3,
  Phrase: 2,
  Name: 2,
  Boilerplate: 2,
  "Decoys in top 40": 1,
  "Time ÷ training": 2,
};
type Scores = Partial<Record<keyof typeof COLUMNS, number>>;

const command = new Command("node scripts/run.js bench/changes.ts")
  .description("Folders whose names differ only in a number, their seed, are averaged.")
  .argument("<folder...>", "each with corpus/ and truth.csv")
  .option("--decoys", "also plant new phrases, names and lines of boilerplate")
  .parse();

/** Reads the corpus, with decoys in the later half of its files. */
async function readWithDecoys(
  { corpus }: Services,
  folder: string,
  swaps: Swap[],
): Promise<Decoy[]> {
  const paths = (await readdir(folder, { recursive: true })).filter((path) =>
    path.endsWith(".txt"),
  );
  const decades = [...new Set(paths.map((path) => parseInt(path)))].sort((a, b) => a - b);
  const read = [];
  for (const path of paths.sort())
    read.push({
      text: await readFile(join(folder, path), "utf8"),
      later: decades.indexOf(parseInt(path)) >= decades.length / 2,
    });
  const { texts, decoys } = plantDecoys(read, new Set(swaps.map(({ word }) => word)));
  await corpus.add(paths.map((path, at) => ({ path, data: new Blob([texts[at]]) })));
  return decoys;
}

function scoreDecoys(rows: ChangeRow[], decoys: Decoy[]): Scores {
  const found = decoys.map((decoy) => ({
    ...decoy,
    row: rows.find(({ word }) => word === decoy.word),
  }));
  const share = (wanted: Decoy["kind"]): number =>
    mean(
      found
        .filter(({ kind }) => kind === wanted)
        .map(({ kind, row }) => Number(row?.kind === kind && row.finding !== "none")),
    );
  return {
    Phrase: share("phrase"),
    Name: share("name"),
    Boilerplate: share("noise"),
    "Decoys in top 40": found.filter(({ row }) => row && row.rank <= 40).length,
  };
}

function scoreRows(rows: ChangeRow[], swaps: Swap[]): Scores {
  const planted = new Set(swaps.map(({ word }) => word));
  const found = rows.filter(hasChanged);
  const onsets = new Map(found.map(({ word, timing }) => [word, timing!.onset]));
  const always = { Tested: rows.length, False: found.filter((r) => !planted.has(r.word)).length };
  if (swaps.length === 0) return always;
  const strong = swaps.filter(({ share }) => share >= STRONG);
  const sudden = strong.filter(({ onset }) => onset !== "gradual");
  return {
    ...always,
    "Top 100": rows.slice(0, 100).filter(({ word }) => planted.has(word)).length,
    Recall: mean(strong.map(({ word }) => Number(onsets.has(word)))),
    Meaning: mean(
      strong.map(({ word }) =>
        Number(found.some((row) => row.word === word && row.kind === "meaning")),
      ),
    ),
    Onset: mean(sudden.map(({ word, onset }) => Number(onsets.get(word) === `${onset}s`))),
  };
}

function evaluate(folder: string): Promise<Scores> {
  return withStudy({}, async (services) => {
    const { study, training, changes } = services;
    const swaps = await readSwaps(folder);
    let decoys: Decoy[] | undefined;
    if (command.opts().decoys)
      decoys = await readWithDecoys(services, join(folder, "corpus"), swaps);
    else await readPaths(services, [join(folder, "corpus")], {});
    const start = performance.now();
    const model = await training.create({ backend: "wasm" });
    await training.run(model);
    const trained = performance.now();
    const { rows } = await changes.list(model, OVER_TIME);
    const time = (performance.now() - trained) / (trained - start);
    const cosine = swaps.length ? scorePlanted(swaps, await study.embedding(model)) : undefined;
    const scores = {
      ...scoreRows(rows, swaps),
      "By cosine": cosine?.top100,
      "Time ÷ training": time,
    };
    // Decoys change the words around them too, which are then no false alarms.
    return decoys ? { ...scores, False: undefined, ...scoreDecoys(rows, decoys) } : scores;
  });
}

const runs = new Map<string, Scores[]>();
for (const folder of command.args) {
  const scores = await evaluate(folder);
  console.error(basename(folder), JSON.stringify(scores));
  const kind = basename(folder).replace(/-\d+(?=-|$)/, "");
  runs.set(kind, [...(runs.get(kind) ?? []), scores]);
}
printMarkdown(
  "The change test on planted corpora",
  ["Corpus", "Seeds", ...Object.keys(COLUMNS)],
  [...runs].map(([kind, seeds]) => [
    kind,
    String(seeds.length),
    ...Object.entries(COLUMNS).map(([column, decimals]) => {
      const values = seeds.flatMap((scores) => scores[column as keyof Scores] ?? []);
      return values.length > 0 ? mean(values).toFixed(decimals) : "";
    }),
  ]),
);
