// How well the list of changes agrees with people's graded judgements of change in meaning:
// node scripts/run.js bench/judgements.ts SET [--background FOLDER…]
import { Command } from "commander";
import { parse } from "csv-parse/sync";
import { readdir, readFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { gunzipSync } from "node:zlib";
import { OVER_TIME } from "../src/analyses/change/comparison";
import type { ChangeRow } from "../src/analyses/change/listing";
import { testFiles } from "../src/corpus/test-corpus";
import { spearman } from "../src/numeric/statistics/rank-correlation";
import { withStudy } from "../src/platform/node/studies";
import { printMarkdown } from "./evaluation/markdown";

const command = new Command("node scripts/run.js bench/judgements.ts")
  .argument(
    "<set>",
    "with graded.csv (word, change) and uses.csv.gz (word, period, text, start, end)",
  )
  .option("--background <folder...>", "more text to learn vectors from: a YEAR.txt.gz a year")
  .parse();
const [set] = command.args;
const { background = [] } = command.opts<{ background?: string[] }>();

const rowsOf = (bytes: Buffer): Record<string, string>[] => parse(bytes, { columns: true });
const graded = rowsOf(await readFile(join(set, "graded.csv")));
const words = graded.map(({ word }) => word.toLowerCase());

/** Dealt to the two periods in turn, so that it has no change of its own, and without the judged words. */
async function backgroundTexts(): Promise<[number, string][]> {
  const texts: string[] = [];
  for (const folder of background)
    for (const name of (await readdir(folder)).filter((name) => name.endsWith(".txt.gz")).sort())
      texts.push(...String(gunzipSync(await readFile(join(folder, name)))).split("\n\n"));
  const judged = new Set(words);
  const isFree = (sentence: string): boolean =>
    !sentence
      .toLowerCase()
      .match(/\p{L}+/gu)
      ?.some((word) => judged.has(word));
  return texts.map((text, at) => [
    1900 + 10 * (at % 2),
    text
      .split(/(?<=[.!?])\s+/)
      .filter(isFree)
      .join(" "),
  ]);
}

// Each use is a document, with its word written as the lemma that was judged.
const uses = rowsOf(gunzipSync(await readFile(join(set, "uses.csv.gz")))).map(
  ({ word, period, text, start, end }): [number, string] => {
    const letters = [...text];
    letters.splice(Number(start), Number(end) - Number(start), word.toLowerCase());
    return [1890 + 10 * Number(period), letters.join("")];
  },
);
const texts = [...(await backgroundTexts()), ...uses].sort((a, b) => a[0] - b[0]);

const rows = await withStudy({}, async ({ corpus, training, changes }) => {
  await corpus.choose({ keepDuplicates: true });
  await corpus.add(testFiles(texts));
  const model = await training.create({ backend: "wasm" });
  await training.run(model);
  return (await changes.list(model, OVER_TIME)).rows;
});

const found = words.map((word) => rows.find((row) => row.word === word));
const agreement = (value: (row: ChangeRow) => number): string =>
  spearman(
    found.map((row) => (row ? value(row) : -rows.length - 1)),
    graded.map(({ change }) => Number(change)),
  )!.coefficient.toFixed(3);
printMarkdown(
  "Spearman's correlation with people's judgements",
  ["Set", "Words", "Listed", "The list", "Size alone"],
  [
    [
      basename(set),
      String(words.length),
      String(found.filter(Boolean).length),
      agreement(({ rank }) => -rank),
      agreement(({ size }) => size),
    ],
  ],
);
