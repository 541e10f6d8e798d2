// The table of docs/choosing.md: node scripts/run.js bench/methods.ts --help
import { Command, Option } from "commander";
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { basename, join } from "node:path";
import { integer } from "../src/cli/options";
import { METHOD_NAMES } from "../src/training/methods";
import { printMarkdown, share } from "./evaluation/markdown";
import { readRatings } from "./men";
import { type Contender, measure, OTHERS, type Scores } from "./methods/measure";
import { prepare } from "./methods/prepare";

const CONTENDERS = [...METHOD_NAMES, ...OTHERS];

const command = new Command("node scripts/run.js bench/methods.ts")
  .argument("<corpus...>", "folders of YEAR.txt.gz, with a blank line between documents")
  .requiredOption("--men <file>", "the MEN ratings")
  .option(
    "--work <folder>",
    "keeps each row, so that a run goes on where it stopped",
    ".cache/methods",
  )
  .addOption(
    new Option("--methods <name...>", "the rows").choices(CONTENDERS).default(METHOD_NAMES),
  )
  .option("--period <years>", "years a period", integer(1, 10), 10)
  .option("--seeds <n>", "1 leaves steadiness out", integer(1, 2), 2)
  .option("--python <program>", "for gensim and scipy", "python3")
  .option("--threads <n>", "worker threads", integer(1), availableParallelism())
  .addOption(new Option("--row <name>").choices(CONTENDERS).hideHelp())
  .parse();
const { men, work, methods, period, seeds, python, threads, row } = command.opts<{
  men: string;
  work: string;
  methods: Contender[];
  period: number;
  seeds: number;
  python: string;
  threads: number;
  row?: Contender;
}>();
const folderOf = (corpus: string): string => join(work, `${basename(corpus)}-${period}`);

const COLUMNS: [string, keyof Scores, (value: number) => string][] = [
  ["People", "men", (value) => share(value, 2)],
  ["Self", "self", (value) => share(value, 2)],
  ["Partner", "partner", (value) => share(value, 2)],
  ["Listed", "listed", String],
  ["Dating", "dating", (years) => years.toFixed(1)],
  ["Steady", "steadiness", (value) => share(value, 2)],
  ["CPU s", "cpuSeconds", (seconds) => seconds.toFixed(0)],
  ["Clock s", "seconds", (seconds) => seconds.toFixed(0)],
  ["GB", "memoryBytes", (bytes) => (bytes / 1e9).toFixed(1)],
];

async function cellsOf(corpus: string, name: Contender): Promise<string[]> {
  const file = join(folderOf(corpus), `${name}.json`);
  if (!existsSync(file)) {
    console.error(`Measuring ${name} on ${corpus}`);
    const options = Object.entries({ men, work, period, seeds, python, threads, row: name });
    const args = [corpus, ...options.map(([option, value]) => `--${option}=${value}`)];
    execFileSync(process.execPath, [process.argv[1], "bench/methods.ts", ...args], {
      stdio: "inherit",
    });
  }
  const scores: Partial<Scores> = JSON.parse(await readFile(file, "utf8"));
  return COLUMNS.map(([, key, show]) => (scores[key] === undefined ? "" : show(scores[key])));
}

if (row) {
  const folder = folderOf(command.args[0]);
  const scores = await measure(row, {
    folder,
    ratings: await readRatings(men),
    python,
    threads,
    seeds,
  });
  await writeFile(join(folder, `${row}.json`), JSON.stringify(scores));
} else {
  const rows: string[][] = [];
  for (const corpus of command.args) {
    await mkdir(folderOf(corpus), { recursive: true });
    if (!existsSync(join(folderOf(corpus), "truth.json")))
      await prepare(corpus, period, folderOf(corpus));
    for (const [at, name] of methods.entries())
      rows.push([
        at === 0 ? basename(corpus) : "",
        `\`${name}\``,
        ...(await cellsOf(corpus, name)),
      ]);
  }
  printMarkdown("Methods", ["Corpus", "Method", ...COLUMNS.map(([title]) => title)], rows);
}
