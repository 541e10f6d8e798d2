import { median } from "simple-statistics";
import { printLine, printTable } from "../../src/cli/output";
import type { Embedding } from "../../src/model/embedding";
import { type RatedPair, scorePeriods } from "../men";
import { inBrowser, inGensim, inTerminal, type Job, type Timing } from "./contenders";

export interface Rules {
  python: string;
  rounds: number;
  ratings?: RatedPair[];
}

/** The median, then the range. */
export function spread(values: number[], digits = 1): string {
  const [middle, least, most] = [median(values), Math.min(...values), Math.max(...values)].map(
    (value) => value.toFixed(digits),
  );
  return `${middle} (${least}–${most})`;
}

/** The three take turns, and each ratio is to gensim's time in the same round. */
export async function race(
  title: string,
  job: Job,
  measure: keyof Timing,
  { python, rounds, ratings }: Rules,
): Promise<void> {
  const times = { terminal: [] as number[], chromium: [] as number[], gensim: [] as number[] };
  const quality = { terminal: "", chromium: "", gensim: "" };
  const men = (embedding: Embedding): string =>
    ratings ? scorePeriods(ratings, embedding).correlation.toFixed(3) : "";
  let words = 0;
  for (let round = 0; round < rounds; round++) {
    const terminal = await inTerminal(job);
    const gensim = await inGensim(job, terminal.settings, python);
    const browser = await inBrowser(job);
    times.terminal.push(terminal[measure]);
    times.gensim.push(gensim.seconds);
    times.chromium.push(browser[measure]);
    if (round > 0) continue;
    words = terminal.tokens * terminal.settings.passes;
    Object.assign(quality, { terminal: men(terminal.embedding), gensim: men(gensim.embedding) });
    printLine(`\n${title}: ${terminal.tokens} words, ${JSON.stringify(terminal.settings)}`);
    printLine(
      `In the terminal, training was estimated at ${terminal.estimate.toFixed(0)} s and took ${terminal.training.toFixed(0)} s.`,
    );
    printLine(
      `Chromium trained in ${browser.training.toFixed(0)} s and peaked at ${(browser.peakBytes / 1e9).toFixed(2)} GB, from ${(browser.idleBytes / 1e9).toFixed(2)} idle. The page said: ${browser.plan}`,
    );
  }
  printTable(
    ["", "seconds", "million words a second", "times gensim's speed", "MEN"],
    (["chromium", "terminal", "gensim"] as const).map((name) => [
      name,
      spread(times[name]),
      (words / median(times[name]) / 1e6).toFixed(2),
      spread(times[name].map((seconds, round) => times.gensim[round] / seconds)),
      quality[name],
    ]),
  );
}
