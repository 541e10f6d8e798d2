import type { Page } from "@playwright/test";
import { median } from "simple-statistics";
import { printLine } from "../../src/cli/output";
import { inChromium, residentSize } from "../speed/chromium";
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
    const home = `${page.url().replace(/&.*/, "")}&screen=`;
    /** On another screen, which starts little work of its own. */
    const reload = async (timed: string): Promise<void> => {
      await page.goto(home + (timed === "models" ? "study" : "models"));
      await page.getByRole("navigation", { name: "Screens" }).waitFor();
      await page.getByRole("heading", { level: 1 }).waitFor();
    };
    for (const [name, [first, ...others]] of Object.entries(screens)) {
      if (named && !named.includes(name)) continue;
      const time = async (view: View): Promise<number> => {
        if (name !== "dating") return timeView(page, view);
        const opening = await timeView(page, view);
        await page.getByRole("textbox", { name: "The text" }).fill(passage);
        return opening + (await timeView(page, view, "form button[type=submit]"));
      };
      let peak = 0;
      const watch = async (): Promise<number> =>
        (peak = Math.max(await residentSize(profile), peak));
      const watching = setInterval(watch, 1000);
      await reload(name);
      const times = [await time(first)];
      await reload(name);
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
