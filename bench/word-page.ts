// Times the word page in Chromium: node scripts/run.js bench/word-page.ts STUDY.wordtide [WORD…]
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium, type Page } from "@playwright/test";
import { median } from "simple-statistics";
import { chromiumPath } from "../e2e/browsers.js";
import { printLine, printTable } from "../src/cli/output";

const TARGETS_MS = { page: 200, passages: 500 };
/** From the commonest word to fairly rare ones. */
const WORDS = "the government people war security energy wool climate mobile gay".split(" ");

const PHRASES = ["social security", "climate change", "human rights", "cost of living"];
/** The last has some 50,000 uses in 30 million words of speeches. */
const SENSES_OF = ["climate", "net", "chair", "address", "time"];
const KEYS = 20;

/** Milliseconds from a change of address until the frame that shows all of `selectors`. */
function timeView(page: Page, view: Record<string, string>, selectors: string[]): Promise<number> {
  return page.evaluate(
    async ({ view, selectors }) => {
      const study = new URLSearchParams(location.search).get("study")!;
      const shown = (): boolean =>
        document.querySelector("h1")?.textContent === view.word &&
        selectors.every((selector) => document.querySelector(selector));
      const start = performance.now();
      history.pushState(null, "", `?${new URLSearchParams({ study, screen: "word", ...view })}`);
      do {
        if (performance.now() - start > 120_000) throw new Error(`“${view.word}” did not appear.`);
        await new Promise(requestAnimationFrame);
      } while (!shown());
      // A task after the frame's callbacks runs once it is painted.
      await new Promise((resolve) => setTimeout(resolve));
      return performance.now() - start;
    },
    { view, selectors },
  );
}

async function settle(page: Page): Promise<void> {
  await page.waitForFunction(() => !document.querySelector(".waiting, .stale"), null, {
    polling: 200,
  });
}

/** The page, then the passages of the word and its nearest neighbour in its busiest period. */
async function timeWord(page: Page, word: string) {
  const shown = await timeView(page, { word }, [".map-landmark", ".period-table a"]);
  await settle(page);
  const { uses, period, beside } = await page.evaluate(() => {
    const rows = [...document.querySelector(".period-table")!.querySelectorAll("tbody tr")];
    const found = rows.map((row) => ({
      uses: Number(row.children[1].textContent.replace(/\D/g, "")),
      period: row.querySelector("button")!.textContent,
      beside: row.querySelector("a")?.textContent ?? "",
    }));
    return found.sort((a, b) => b.uses - a.uses)[0];
  });
  const sides = [1, 2].map((side) => `.reading-pane .passages:nth-child(${side}) mark`);
  const passages = await timeView(page, { word, period, beside }, sides);
  return { word, period, uses, page: shown, passages };
}

/** The first view of a word's senses, and then the median from a key to the next passage. */
async function timeSenses(page: Page, word: string): Promise<[string, number, number]> {
  const shown = await timeView(page, { word, view: "senses" }, [
    ".sense-card",
    ".senses .chart svg",
  ]);
  await timeView(page, { word, view: "senses", code: "both" }, [".coded-passage mark"]);
  const times = await page.evaluate(async (keys) => {
    const current = (): string | null =>
      document.querySelector(".coded-passage")!.getAttribute("data-use");
    const times: number[] = [];
    while (times.length < keys) {
      const [use, start] = [current(), performance.now()];
      document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "1", bubbles: true }));
      while (current() === use) await new Promise(requestAnimationFrame);
      times.push(performance.now() - start);
      await new Promise((resolve) => setTimeout(resolve, 200));
    }
    return times;
  }, KEYS);
  await settle(page);
  return [word, Math.round(shown), Math.round(median(times))];
}

/** The top of the page, and then all of it. */
async function timePhrase(page: Page, word: string): Promise<[string, number, number]> {
  const start = performance.now();
  const top = await timeView(page, { word }, [".map-landmark", ".period-table a"]);
  await page.waitForFunction(
    () => document.querySelector("#texts mark") && !document.querySelector(".waiting, .stale"),
    null,
    { polling: 20 },
  );
  return [word, Math.round(top), Math.round(performance.now() - start)];
}

async function measure(page: Page, address: string, file: string, words: string[]): Promise<void> {
  page.setDefaultTimeout(600_000);
  await page.goto(address);
  await page.locator("input[type=file]").first().setInputFiles(file);
  await page.getByRole("navigation", { name: "Screens" }).waitFor();
  // What a study works out once, such as the test for change, is done before the timing starts.
  await timeWord(page, words[0]);

  await page.goto(page.url().replace(/&.*/, "&screen=word"));
  await page.locator(".word-list").first().waitFor();
  const rows = [];
  for (const word of words) rows.push(await timeWord(page, word));
  printTable(
    ["Word", "Page, ms", "Passages, ms", "Period", "Uses there"],
    rows.map((row) => [
      row.word,
      Math.round(row.page),
      Math.round(row.passages),
      row.period,
      row.uses,
    ]),
  );
  printLine("\nThe first word is also the first since the study was opened.");
  for (const what of ["page", "passages"] as const) {
    const times = rows.map((row) => Math.round(row[what]));
    printLine(
      `${what}: median ${median(times)} ms, slowest ${Math.max(...times)} ms, target ${TARGETS_MS[what]} ms`,
    );
  }

  for (const [header, queries, time] of [
    [["Phrase", "Top, ms", "Whole page, ms"], PHRASES, timePhrase],
    [["Senses of", "First view, ms", "A key, ms"], SENSES_OF, timeSenses],
  ] as const) {
    await page.goto(page.url().replace(/&.*/, "&screen=word"));
    await page.locator(".word-list").first().waitFor();
    const times = [];
    for (const query of queries) times.push(await time(page, query));
    printLine();
    printTable([...header], times);
  }
}

const [file, ...words] = process.argv.slice(2);
if (!file) throw new Error("Name a trained .wordtide file, and any words to time.");
const serve = ["scripts/run.js", "src/cli/main.ts", "--port", "0", "--no-open"];
const server = spawn(process.execPath, serve, { stdio: ["ignore", "pipe", "inherit"] });
// A profile on disk: a private window keeps IndexedDB in memory, which would flatter the passages.
const profile = mkdtempSync(join(tmpdir(), "wordtide-bench-"));
try {
  const [address] = await once(server.stdout, "data");
  const browser = await chromium.launchPersistentContext(profile, { executablePath: chromiumPath });
  await measure(
    browser.pages()[0],
    String(address).trim(),
    file,
    words.length > 0 ? words : WORDS,
  ).finally(() => browser.close());
} finally {
  server.kill();
  rmSync(profile, { recursive: true, force: true });
}
