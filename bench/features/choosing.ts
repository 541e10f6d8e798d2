import { mkdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Page } from "@playwright/test";
import { printTable } from "../../src/cli/output";
import { range } from "../../src/numeric/indices";
import { inChromium } from "../speed/chromium";
import { lettersOf, wordsOf } from "./articles";

const [FILES, FILE_WORDS] = [10_000, 300];

/** As the system would, with a real folder. */
async function drop(page: Page, folder: string): Promise<void> {
  const zone = page.locator(".file-drop").first();
  await zone.scrollIntoViewIfNeeded();
  const { x, y } = (await zone.boundingBox())!;
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [folder], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"] as const)
    await session.send("Input.dispatchDragEvent", { type, x: x + 20, y: y + 20, data });
}

const WAYS: Record<string, (page: Page, folder: string) => Promise<void>> = {
  /** No program can work the browser's dialog, so a drop gives the handle that it would. */
  async "Choose a folder"(page, folder) {
    await page.evaluate(() => {
      const take = (event: DragEvent): void => {
        event.preventDefault();
        event.stopImmediatePropagation();
        const [item] = event.dataTransfer!.items as unknown as {
          getAsFileSystemHandle(): unknown;
        }[];
        const handle = item.getAsFileSystemHandle();
        Object.assign(window, { showDirectoryPicker: () => handle });
      };
      addEventListener("drop", take, { capture: true, once: true });
    });
    await drop(page, folder);
    await page.getByRole("button", { name: "Choose a folder" }).first().click();
  },
  dropped: drop,
  "through an <input>": (page, folder) =>
    page.locator("input[webkitdirectory]").first().setInputFiles(folder),
};

/** How long the page cannot answer while it takes a folder of many small files. */
export async function timeChoosing(corpus: string, folder: string): Promise<void> {
  const words = wordsOf(corpus, FILES * FILE_WORDS);
  const texts = resolve(folder, "many");
  for (const file of range(0, FILES)) {
    const year = join(texts, String(1900 + (file % 100)));
    mkdirSync(year, { recursive: true });
    writeFileSync(
      join(year, `${lettersOf(file)}.txt`),
      words.slice(file * FILE_WORDS, (file + 1) * FILE_WORDS).join(" "),
    );
  }
  const rows = [];
  for (const [way, give] of Object.entries(WAYS)) {
    const costs = await inChromium(async (page) => {
      await page.locator(".file-drop").first().waitFor();
      const watched = await page.evaluateHandle(() => {
        const seen = { start: performance.now(), blocks: [0] };
        new PerformanceObserver((list) =>
          seen.blocks.push(...list.getEntries().map(({ duration }) => duration)),
        ).observe({ type: "longtask" });
        return seen;
      });
      await give(page, texts);
      await page.waitForFunction(
        () => document.querySelector("a[href*='screen=train'].button"),
        null,
        { polling: 100 },
      );
      return watched.evaluate(async ({ start, blocks }) => {
        const whole = performance.now() - start;
        await new Promise((resolve) => setTimeout(resolve, 2000));
        return [(whole / 1000).toFixed(1), Math.max(...blocks).toFixed(0)];
      });
    });
    rows.push([way, ...costs]);
  }
  printTable([`${FILES} files`, "seconds until read", "longest block, ms"], rows);
}
