import { spawnSync } from "node:child_process";
import { existsSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { printLine, printTable } from "../../src/cli/output";
import { withStudy } from "../../src/platform/node/studies";

const REPORT = `import { writeSync } from "node:fs";
  process.on("exit", () => writeSync(3, JSON.stringify(process.resourceUsage())));`;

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
  return { seconds, cpuSeconds: (userCPUTime + systemCPUTime) / 1e6, megabytes: maxRSS / 1000 };
}

export interface Trained {
  corpus: string;
  study: string;
  tokens: number;
  /** Chosen by their rank in frequency alone. */
  words: string[];
  phrases: string[];
  passage: string;
}

/** A study that an earlier run left in the folder is used again. */
export async function trainTimed(corpus: string, folder: string): Promise<Trained> {
  const study = join(folder, "study.wordtide");
  if (!existsSync(study))
    printTable(["", ...COSTS], [["train", ...cellsOf(timed("train", corpus, "--out", study))]]);
  return withStudy({ file: study }, async (services) => {
    const { words: all, counts } = await services.study.corpus();
    const words = [300, 400, 600, 1000].map((rank) => all[rank]);
    const [opening] = await services.corpus.openings([0]);
    return {
      ...{ corpus, study, words, passage: opening.join(" ") },
      tokens: counts.reduce((sum, count) => sum + count, 0),
      phrases: words.map((word, rank) => `${all[rank]} ${word}`),
    };
  });
}

export async function timeCommands(trained: Trained, folder: string): Promise<void> {
  const {
    corpus,
    study,
    tokens,
    words: [word],
    phrases: [phrase],
  } = trained;
  const [text, shared] = [join(folder, "passage.txt"), join(folder, "shared.wordtide")];
  writeFileSync(text, trained.passage);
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
    export: ["export", study, "--vectors", join(folder, "vectors"), "--force"],
    share: ["share", study, "--out", shared, "--force"],
  };
  const rows = Object.entries(commands).map(([name, args]) => [name, ...cellsOf(timed(...args))]);
  printTable(["command", ...COSTS], rows);
  printLine(
    `${tokens.toLocaleString("en")} words: ${(statSync(study).size / tokens).toFixed(1)} bytes each, and a shared copy of ${(statSync(shared).size / 1e6).toFixed(1)} MB.`,
  );
}
