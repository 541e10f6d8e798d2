import { appendFileSync, copyFileSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { gzipSync } from "node:zlib";
import { chromiumPath } from "./browsers.js";
import { test as base, expect, goTo, saved, sharedStudy } from "./fixtures";
import { addTexts, expectTrained, neighboursTable, startTraining } from "./main-job";
import { startStaticHost } from "./static-host";

const test = base.extend({
  host: async ({ browser }, use) => {
    const host = await startStaticHost();
    const context = await browser.newContext({ proxy: host.proxy });
    await use({ ...host, context });
    await context.close();
    host.stop();
  },
  context: ({ host }, use) => use(host.context),
});

// Chromium itself asks its maker how to fill in the fields of any page. The flag replaces
// Playwright's own, so it repeats those of Playwright's features that use the network.
test.use({
  launchOptions: {
    executablePath: chromiumPath,
    args: [
      "--disable-features=AutofillServerCommunication,AimEnabled,PreconnectToSearch,NetworkTimeServiceQuerying,OptimizationHints,MediaRouter",
    ],
  },
});

test("the first screen needs under 250 KB of compressed JavaScript", async ({ page, host }) => {
  await page.goto(host.url, { waitUntil: "networkidle" });
  await expect(page.getByRole("button", { name: "Try the sample" })).toBeVisible();
  const scripts = host.requests
    .map(({ url }) => basename(url.pathname))
    .filter((name) => name.endsWith(".js"));
  const sizes = scripts.map(
    (name) => gzipSync(readFileSync(join(host.folder, "assets", name))).length,
  );
  const total = sizes.reduce((sum, size) => sum + size, 0);
  console.log(`First screen: ${total} bytes of gzipped JavaScript`);
  expect(total).toBeGreaterThan(0);
  expect(total).toBeLessThan(250_000);
});

test("a whole run asks for nothing but the app's own files", async ({ page, host }) => {
  await page.goto(host.url);
  await addTexts(page);
  await startTraining(page);
  await expectTrained(page);
  await goTo(page, { screen: "word", word: "energy" });
  await saved(page, page.getByRole("button", { name: /as PNG/ }).first());
  for (const screen of ["changes", "epochs", "dating", "models", "study"]) {
    await goTo(page, { screen });
    await expect(page.locator("h1")).toBeVisible();
    await expect(page.locator(".waiting")).toHaveCount(0);
  }
  await saved(page, page.getByRole("button", { name: "Save a shared copy" }));

  // The policy binds the workers too, though this host sends no header.
  const other = await startStaticHost();
  for (const scope of [page, ...page.workers()]) {
    const attempt = (url) =>
      fetch(url, { mode: "no-cors" }).then(
        () => "sent",
        () => "refused",
      );
    expect(await scope.evaluate(attempt, other.url)).toBe("refused");
  }
  other.stop();

  const sent = host.requests.map(
    ({ method, url }) => `${method} ${url.href.replace(host.url, "./")}`,
  );
  // Only a worker's worker loads this one.
  expect(sent).toContainEqual(expect.stringMatching(/assets\/compute-/));
  expect(
    sent.filter(
      (line) => !/^GET \.\/(assets\/[\w.-]+|icon\.svg|manifest\.webmanifest)?$/.test(line),
    ),
  ).toEqual([]);
});

test.describe("after one visit", () => {
  test.use({ serviceWorkers: "allow" });

  test("a newer version waits until no tab has a study open", async ({ page, host, context }) => {
    await page.goto(host.url);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await page.reload();
    await page.getByRole("button", { name: "Import vectors" }).click();
    await expect(page.getByRole("heading", { name: "Models" })).toBeVisible();
    appendFileSync(join(host.folder, "sw.js"), "\n// Newer");
    const other = await context.newPage();
    await other.goto(host.url);
    const update = other.getByRole("button", { name: "Use it now" });
    await update.click();
    await expect(other.getByRole("alert")).toContainText("Close that tab first");

    await page.getByRole("link", { name: "Wordtide" }).click();
    await expect(page.getByRole("heading", { name: "Your studies" })).toBeVisible();
    await Promise.all([page.waitForEvent("load"), other.waitForEvent("load"), update.click()]);
  });

  test("a link opens a word of a study beside the app, and all still works offline", async ({
    page,
    host,
  }) => {
    copyFileSync(sharedStudy(), join(host.folder, "addresses.wordtide"));
    const link = `${host.url}?study=addresses.wordtide&screen=word&word=energy`;
    await page.goto(link.replace("addresses", "misspelt"));
    await expect(page.getByRole("alert")).toContainText("misspelt.wordtide could not be fetched");
    await page.goto(link);
    await expect(neighboursTable(page)).toContainText("atomic");
    await page.waitForFunction(() => navigator.serviceWorker.controller);

    host.stop();
    const session = await page.context().newCDPSession(page);
    await session.send("Network.clearBrowserCache");
    await page.goto(link);
    await expect(neighboursTable(page)).toContainText("atomic");
    await page.getByRole("link", { name: "Wordtide" }).click();
    await expect(page.getByRole("listitem")).toHaveCount(1);
    await page.getByRole("button", { name: "Try the sample" }).click();
    await expect(page.getByRole("link", { name: "Continue to training" })).toBeVisible({
      timeout: 90_000,
    });
  });
});
