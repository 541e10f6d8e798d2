import { expect, test } from "@playwright/test";
import puppeteer from "puppeteer-core";
import { firefoxPath } from "./browsers.js";
import { tour } from "./tour";

// Puppeteer's own waiting makes functions of strings, which the page's policy forbids.
test("the main job passes in Firefox", async ({ baseURL }) => {
  test.slow();
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: firefoxPath,
    timeout: 90_000,
  });
  try {
    const page = await browser.newPage();
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    await page.goto(baseURL);
    await tour({
      chooseFiles: async (selector, paths) => (await page.$(selector)).uploadFile(...paths),
      evaluate: (...call) => page.evaluate(...call),
      reload: () => page.reload(),
    });
    expect(errors).toEqual([]);
  } finally {
    await browser.close();
  }
});
