import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { median } from "simple-statistics";
import { printLine } from "../../src/cli/output";
import { range } from "../../src/numeric/indices";
import { inChromium, residentSize } from "../speed/chromium";
import { lettersOf, wordsOf } from "./articles";
import type { Trained } from "./commands";

type View = Record<string, string>;

/** Milliseconds from a change of address, and any press of a button, until the last frame in which anything was awaited. */
function timeView(page: Page, view: View, button?: string): Promise<number> {
  return page.evaluate(
    async ({ view, button }) => {
      const study = new URLSearchParams(location.search).get("study")!;
      const start = performance.now();
      history.pushState(null, "", `?${new URLSearchParams({ study, ...view })}`);
      if (button) document.querySelector<HTMLElement>(button)!.click();
      let [shown, wasWaiting] = [start, true];
      while (wasWaiting || performance.now() - shown < 500) {
        await new Promise(requestAnimationFrame);
        if (wasWaiting) shown = performance.now();
        if (shown - start > 600_000) throw new Error(`${location.search} did not settle.`);
        wasWaiting = document.querySelector(".waiting, .stale") !== null;
      }
      const alert = document.querySelector("[role=alert]");
      if (alert) throw new Error(alert.textContent);
      return shown - start;
    },
    { view, button },
  );
}

/** Each screen once its study is imported, as the first after a reload, and then for other words. */
export function timeScreens(
  { grouped, words, phrases, passage }: Trained,
  named?: string[],
): Promise<void> {
  const each = (queries: string[], view: View = {}): View[] =>
    queries.map((word) => ({ screen: "word", word, ...view }));
  const screens: Record<string, View[]> = {
    word: each(words),
    phrase: each(phrases),
    senses: each(words, { view: "senses" }),
    groups: each(words, { view: "groups", facet: "half" }),
    axes: each(words, { view: "axes" }),
    concordance: each(words, { tab: "uses" }),
    collocates: each(words, { tab: "collocates" }),
    phrases: [{ screen: "word", phrases: "true" }],
    dating: [{ screen: "dating" }],
    "new words": [{ screen: "word", turnover: "true" }],
    ...Object.fromEntries(
      ["corpus", "train", "changes", "epochs", "models", "study"].map((screen) => [
        screen,
        [{ screen }],
      ]),
    ),
  };
  return inChromium(async (page, profile) => {
    const start = performance.now();
    await page.locator("input[type=file]").first().setInputFiles(grouped);
    await page.getByRole("navigation", { name: "Screens" }).waitFor();
    printLine(`Importing the study takes ${((performance.now() - start) / 1000).toFixed(1)} s.`);
    const home = `${page.url().replace(/&.*/, "")}&screen=dating`;
    const reload = async (): Promise<void> => {
      await page.goto(home);
      await page.getByRole("heading", { name: "Date a text" }).waitFor();
    };
    for (const [name, [first, ...others]] of Object.entries(screens)) {
      if (named && !named.includes(name)) continue;
      const time = async (view: View): Promise<number> => {
        if (name !== "dating") return timeView(page, view);
        await page.getByRole("textbox", { name: "The text" }).fill(passage);
        return timeView(page, view, "form button[type=submit]");
      };
      let peak = 0;
      const watch = async (): Promise<number> =>
        (peak = Math.max(await residentSize(profile), peak));
      const watching = setInterval(watch, 1000);
      await reload();
      const times = [await time(first)];
      await reload();
      for (const view of [first, ...others]) times.push(await time(view));
      clearInterval(watching);
      const later =
        others.length > 0 ? `, ${median(times.slice(2)).toFixed(0)} for later words` : "";
      printLine(
        `${name}: ${times[0].toFixed(0)} ms at first, ${times[1].toFixed(0)} after a reload${later}; ${((await watch()) / 1e6).toFixed(0)} MB.`,
      );
    }
  });
}

const [FILES, FILE_WORDS] = [10_000, 300];

/** How long the page cannot answer while it takes a folder of many small files. */
export function timeChoosing(corpus: string, folder: string): Promise<void> {
  const words = wordsOf(corpus, FILES * FILE_WORDS);
  const texts = join(folder, "many");
  for (const file of range(0, FILES)) {
    const year = join(texts, String(1900 + (file % 100)));
    mkdirSync(year, { recursive: true });
    writeFileSync(
      join(year, `${lettersOf(file)}.txt`),
      words.slice(file * FILE_WORDS, (file + 1) * FILE_WORDS).join(" "),
    );
  }
  return inChromium(async (page) => {
    const watched = await page.evaluateHandle(() => {
      const seen = { chosen: 0, blocks: [] as number[][] };
      addEventListener("change", () => (seen.chosen = performance.now()), { capture: true });
      new PerformanceObserver((list) =>
        seen.blocks.push(
          ...list.getEntries().map(({ startTime, duration }) => [startTime, duration]),
        ),
      ).observe({ type: "longtask" });
      return seen;
    });
    await page.locator("input[webkitdirectory]").first().setInputFiles(texts);
    await page.waitForFunction(
      () => document.querySelector("a[href*='screen=train'].button"),
      null,
      { polling: 100 },
    );
    const { whole, chosen, blocks } = await watched.evaluate(async (seen) => {
      const whole = performance.now() - seen.chosen;
      await new Promise((resolve) => setTimeout(resolve, 2000));
      return { whole, ...seen };
    });
    const longest = (isAfter: boolean): number =>
      Math.max(
        0,
        ...blocks.flatMap(([start, length]) => (start > chosen === isAfter ? length : [])),
      );
    printLine(
      `${FILES} files are read in ${(whole / 1000).toFixed(1)} s, and block the page for ${longest(true)} ms at most. Before that, the browser blocks it for ${longest(false)} ms to list them.`,
    );
  });
}
