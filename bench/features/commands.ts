import { spawnSync } from "node:child_process";
import { copyFileSync, existsSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { printLine, printTable } from "../../src/cli/output";
import { saveStudy, withStudy } from "../../src/platform/node/studies";

/** On Linux, `maxRSS` is never less than the size of the process that started this one. */
const REPORT = `import { existsSync, readFileSync, writeSync } from "node:fs";
  process.on("exit", () => {
    const [usage, status] = [process.resourceUsage(), "/proc/self/status"];
    if (existsSync(status)) usage.maxRSS = +/VmHWM:\\s*(\\d+)/.exec(readFileSync(status, "utf8"))[1];
    writeSync(3, JSON.stringify(usage));
  });`;

export interface Cost {
  seconds: number;
  cpuSeconds: number;
  megabytes: number;
}

export const COSTS = ["seconds", "CPU seconds", "peak MB"];

export function cellsOf({ seconds, cpuSeconds, megabytes }: Cost): string[] {
  return [seconds.toFixed(2), cpuSeconds.toFixed(1), megabytes.toFixed(0)];
}

/** Runs the built command, from its start to its end. */
export function timed(...args: string[]): Cost {
  const preload = `data:text/javascript,${encodeURIComponent(REPORT)}`;
  const start = performance.now();
  const { status, output } = spawnSync(
    process.execPath,
    ["--import", preload, "dist/node/wordtide.js", ...args],
    { stdio: ["ignore", "ignore", "pipe", "pipe"], encoding: "utf8" },
  );
  const seconds = (performance.now() - start) / 1000;
  if (status !== 0) throw new Error(`wordtide ${args.join(" ")}\n${output[2]?.slice(-2000)}`);
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(output[3]!);
  return {
    seconds,
    cpuSeconds: (userCPUTime + systemCPUTime) / 1e6,
    megabytes: (maxRSS * 1024) / 1e6,
  };
}

const [PINS, PINNED_ROWS] = [20, 50];

export interface Trained {
  corpus: string;
  study: string;
  /** The same with those groups, and a dossier. */
  grouped: string;
  tokens: number;
  /** Chosen by their rank in frequency alone. */
  words: string[];
  phrases: string[];
  passage: string;
  /** The arguments of `wordtide facet` that deal the documents into two groups. */
  halves: string[];
}

/** A study that an earlier run left in the folder is used again. */
export async function trainTimed(corpus: string, folder: string): Promise<Trained> {
  const study = join(folder, "study.wordtide");
  if (!existsSync(study))
    printTable(["", ...COSTS], [["train", ...cellsOf(timed("train", corpus, "--out", study))]]);
  const grouped = join(folder, "grouped.wordtide");
  const trained = await withStudy({ file: study }, async (services) => {
    const { words: all, counts } = await services.study.corpus();
    const words = [300, 400, 600, 1000].map((rank) => all[rank]);
    const [opening] = await services.corpus.openings([0]);
    const [{ origin, values }] = await services.facets.origins();
    const members = (half: number): string[] =>
      values.filter((_, at) => at % 2 === half).map(({ value }) => value);
    for (const word of all.slice(0, PINS)) {
      const rows = all.slice(0, PINNED_ROWS).map((other, id) => [other, counts[id]]);
      const content = { kind: "table" as const, data: { rows, total: rows.length - 1 } };
      await services.dossier.pin({ title: word, note: "", view: "", content });
    }
    await saveStudy(services, grouped, { force: true });
    return {
      ...{ corpus, study, grouped, words, passage: opening.join(" ") },
      tokens: counts.reduce((sum, count) => sum + count, 0),
      phrases: words.map((word, rank) => `${all[rank]} ${word}`),
      halves: [
        "half",
        ...("facet" in origin ? ["--of", origin.facet] : ["--name-part", `${origin.part}`]),
        ...[0, 1].flatMap((half) => ["--group", `${"AB"[half]}=${members(half)}`]),
      ],
    };
  });
  timed("facet", grouped, ...trained.halves);
  return trained;
}

/** Those named, or else all. `import` reads what `export` wrote. */
export function timeCommands(trained: Trained, folder: string, named?: string[]): void {
  const {
    corpus,
    study,
    grouped,
    tokens,
    words: [word],
    phrases: [phrase],
  } = trained;
  const [text, shared] = [join(folder, "passage.txt"), join(folder, "shared.wordtide")];
  const [copy, vectors] = [join(folder, "copy.wordtide"), join(folder, "vectors")];
  writeFileSync(text, trained.passage);
  copyFileSync(study, copy);
  const commands: Record<string, string[]> = {
    count: ["count", corpus, "--word", word],
    neighbours: ["neighbours", study, word],
    "neighbours of a phrase": ["neighbours", study, phrase],
    concordance: ["concordance", study, word, "--csv"],
    changes: ["changes", study, "--csv"],
    senses: ["senses", study, word],
    axis: ["axis", study, word, "--axis", `${trained.words[1]} -> ${trained.words[2]}`],
    "new-words": ["new-words", study],
    epochs: ["epochs", study],
    date: ["date", study, text],
    robustness: ["robustness", study, word],
    export: ["export", study, "--vectors", vectors, "--force"],
    import: ["import", vectors, "--out", join(folder, "imported.wordtide"), "--force"],
    facet: ["facet", copy, ...trained.halves],
    groups: ["groups", grouped, word, "--by", "half"],
    dossier: ["dossier", grouped, "--out", join(folder, "dossier.docx"), "--force"],
    share: ["share", study, "--out", shared, "--force"],
  };
  const rows = Object.entries(commands)
    .filter(([, [name]]) => named?.includes(name) ?? true)
    .map(([name, args]) => [name, ...cellsOf(timed(...args))]);
  printTable(["command", ...COSTS], rows);
  if (existsSync(shared))
    printLine(
      `${tokens.toLocaleString("en")} words: ${(statSync(study).size / tokens).toFixed(1)} bytes each, and a shared copy of ${(statSync(shared).size / 1e6).toFixed(1)} MB.`,
    );
}
