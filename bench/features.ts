// Times every command and screen: npm run build && node scripts/run.js bench/features.ts CORPUS…
import { mkdir, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Command, Option } from "commander";
import { printLine } from "../src/cli/output";
import { timeChoosing } from "./features/choosing";
import { timeCommands, trainTimed } from "./features/commands";
import { timeGrowth, timeRows } from "./features/growth";
import { timeScreens } from "./features/screens";

const USUAL = ["commands", "screens"];
const PARTS = [...USUAL, "rows", "files", "growth"];

const command = new Command("bench/features.ts")
  .argument("<corpus...>", "folders or tables of dated texts")
  .addOption(new Option("--only <part...>", "what to measure").choices(PARTS).default(USUAL))
  .option("--millions <n...>", "the sizes of the growth part, in words", ["30", "90", "270"])
  .option("--named <name...>", "only these commands or screens")
  .option("--keep <folder>", "work there, and leave the studies")
  .parse();
const { only, millions, named, keep } = command.opts<{
  only: string[];
  millions: string[];
  named?: string[];
  keep?: string;
}>();

for (const corpus of command.args) {
  printLine(`\n${corpus}`);
  const folder = keep ?? (await mkdtemp(join(tmpdir(), "wordtide-bench-")));
  await mkdir(folder, { recursive: true });
  try {
    if (USUAL.some((part) => only.includes(part))) {
      const trained = await trainTimed(corpus, folder);
      if (only.includes("commands")) timeCommands(trained, folder, named);
      if (only.includes("screens")) await timeScreens(trained, named);
    }
    if (only.includes("rows")) await timeRows(corpus, folder);
    if (only.includes("files")) await timeChoosing(corpus, folder);
    if (only.includes("growth")) await timeGrowth(corpus, folder, millions.map(Number));
  } finally {
    if (!keep) await rm(folder, { recursive: true });
  }
}
