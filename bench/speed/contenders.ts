// One job, done by Wordtide in Chromium and in Node, and by gensim.
import type { Page } from "@playwright/test";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { findFiles } from "../../src/cli/find-files";
import { divide } from "../../src/corpus/periods";
import type { Embedding } from "../../src/model/embedding";
import { saveStudy, withStudy } from "../../src/platform/node/studies";
import { DEFAULT_METHOD, METHODS } from "../../src/training/methods";
import type { Settings } from "../../src/training/settings";
import { settingsOf } from "../../src/ui/training/setting-labels";
import { trainGensim } from "../gensim";
import { inChromium, residentSize } from "./chromium";
import { timed } from "./stopwatch";

export interface Job {
  corpus: string;
  years: number;
  settings: Partial<Settings>;
}

export interface Timing {
  /** From files to a stored result. */
  whole: number;
  /** From tokens to vectors, with the vocabulary's making. */
  training: number;
}

export interface TerminalRun extends Timing {
  tokens: number;
  settings: Settings;
  estimate: number;
  embedding: Embedding;
}

export async function inTerminal({ corpus, years, settings }: Job): Promise<TerminalRun> {
  const folder = await mkdtemp(join(tmpdir(), "wordtide-bench-"));
  const start = performance.now();
  try {
    return await withStudy({}, async (services) => {
      const { study, training } = services;
      await services.corpus.add(await findFiles([corpus]));
      const request = { division: { years }, settings, backend: "wasm" as const };
      const plan = await training.plan(request);
      const { seconds } = await timed(async () => training.run(await training.create(request)));
      await saveStudy(services, join(folder, "study.wordtide"));
      return {
        whole: (performance.now() - start) / 1000,
        training: seconds,
        tokens: plan.periods.reduce((sum, { tokens }) => sum + tokens, 0),
        settings: plan.settings,
        estimate: plan.estimate.seconds,
        embedding: await study.embedding(study.model().id),
      };
    });
  } finally {
    await rm(folder, { recursive: true });
  }
}

/** gensim is handed our tokens, so its time holds no reading, and no writing either. */
export function inGensim(
  { corpus: path, years }: Job,
  settings: Settings,
  python: string,
): Promise<{ seconds: number; embedding: Embedding }> {
  return withStudy({}, async (services) => {
    const { store, pool } = services.study;
    await services.corpus.add(await findFiles([path]));
    const corpus = await services.study.corpus();
    const { timings, embedding } = await trainGensim({
      python,
      store,
      corpus,
      periods: divide(corpus, { years }),
      settings,
      threads: pool.size,
    });
    return { seconds: timings.trainSeconds + timings.alignSeconds, embedding };
  });
}

async function enter(page: Page, label: string, value: number): Promise<void> {
  const field = page.getByRole("textbox", { name: label, exact: true });
  await field.fill(String(value));
  await field.press("Enter");
}

async function choose(
  page: Page,
  { years, settings: { method = DEFAULT_METHOD, ...settings } }: Job,
): Promise<void> {
  await enter(page, "Years a period", years);
  await page.getByRole("radio", { name: METHODS[method].label, exact: true }).check();
  await page.getByText("All settings").click();
  for (const { setting, label } of settingsOf(METHODS[method])) {
    if (settings[setting] !== undefined) await enter(page, label, settings[setting]);
  }
}

/** Playwright's own waiting polls ever more slowly, and reads the whole page each time. */
async function waitFor(page: Page, tag: string, text: string): Promise<void> {
  await page.waitForFunction(
    ([tag, text]) =>
      [...document.querySelectorAll(tag)].some((one) => one.textContent.trim() === text),
    [tag, text],
    { polling: 100 },
  );
}

export interface BrowserRun extends Timing {
  peakBytes: number;
  /** With the app open and no texts. */
  idleBytes: number;
  /** The page's own estimate, as it words it. */
  plan: string;
}

/** Does the job through the page, as a user would. `after` may look at the result. */
export function inBrowser(job: Job, after?: (page: Page) => Promise<void>): Promise<BrowserRun> {
  return inChromium(async (page, profile) => {
    const files = (await findFiles([job.corpus])).map(({ location }) => location);
    const idleBytes = await residentSize(profile);
    let peakBytes = 0;
    const watch = setInterval(
      async () => (peakBytes = Math.max(await residentSize(profile), peakBytes)),
      // Each look takes a twentieth of a second from the run.
      2000,
    );
    try {
      const start = performance.now();
      await page.locator(".file-drop input[type=file]").first().setInputFiles(files);
      await waitFor(page, "a", "Continue to training");
      await page.getByRole("link", { name: "Continue to training" }).click();
      if (Object.keys(job.settings).length > 0) await choose(page, job);
      const begin = page.getByRole("button", { name: "Start training" });
      const card = page.getByRole("region", { name: "This run" }).filter({ hasText: "Memory" });
      await waitFor(page, "dt", "Memory");
      const plan = await card.innerText();
      const { seconds } = await timed(async () => {
        await begin.click();
        await waitFor(page, "h1", "The model is ready");
      });
      const whole = (performance.now() - start) / 1000;
      await after?.(page);
      return { whole, training: seconds, peakBytes, idleBytes, plan: plan.replace(/\s+/g, " ") };
    } finally {
      clearInterval(watch);
    }
  });
}
