import { createHash } from "node:crypto";
import { unzipSync } from "fflate";
import { chooseFiles, expect, goTo, openStudy, saved, smallStudy, test } from "./fixtures";
import { addTexts, expectTrained, FEW_ADDRESSES, neighboursTable, startTraining } from "./main-job";

/**
 * Settles once the model is stored anew, with an iteration of `stage` if one is given. It then holds
 * its transaction for as long as the page lives, so that so short a run cannot finish before it is cut.
 */
function storedStage(page, stage) {
  return page.evaluate(async (stage) => {
    const result = (request) =>
      new Promise((done) => (request.onsuccess = () => done(request.result)));
    const db = await result(indexedDB.open("wordtide"));
    for (let first; ;) {
      const store = db.transaction("manifests", "readwrite").objectStore("manifests");
      const [model] = (await result(store.getAll()))[0].manifest.models;
      const history = model?.training.history;
      first ??= history?.length ?? -1;
      if (history?.length > first && (!stage || history.some((done) => done.stage === stage))) {
        const hold = () => (store.count().onsuccess = hold);
        return void hold();
      }
    }
  }, stage);
}

async function digestOfVectors(page) {
  await goTo(page, { screen: "study" });
  const { bytes } = await saved(page, page.getByRole("button", { name: "Save a backup" }));
  const vectors = Object.values(
    unzipSync(bytes, { filter: ({ name }) => /\/vectors-\d+$/.test(name) }),
  );
  expect(vectors).toHaveLength(2);
  return createHash("sha256").update(Buffer.concat(vectors)).digest("hex");
}

async function resume(page) {
  await page.getByRole("button", { name: "Resume" }).click();
}

test.describe("training", () => {
  async function digestOfUnbroken(browser, prepare) {
    const page = await browser.newPage();
    await page.goto("./");
    await addTexts(page);
    await prepare?.(page);
    await startTraining(page);
    await expectTrained(page);
    const digest = await digestOfVectors(page);
    await page.close();
    return digest;
  }

  let unbroken;
  test.beforeAll(async ({ browser }) => {
    unbroken = await digestOfUnbroken(browser);
  });

  test("ends with the same vectors after crashes, a closed tab and a reload", async ({
    playwright,
    launchOptions,
  }, info) => {
    const launch = () =>
      playwright.chromium.launchPersistentContext(info.outputPath("profile"), launchOptions);
    let context = await launch();
    let page = await context.newPage();

    async function reopen() {
      page = await context.newPage();
      await page.goto("./");
      await expect(page.getByText("Training unfinished")).toBeVisible();
      await page.getByRole("link", { name: /^Texts of/ }).click();
    }

    async function crashAt(stage, start) {
      const session = await context.browser().newBrowserCDPSession();
      const { processInfo } = await session.send("SystemInfo.getProcessInfo");
      await Promise.all([storedStage(page, stage), start(page)]);
      const closed = context.waitForEvent("close");
      // The browser leads a process group, so its tabs and its storage service die with it.
      process.kill(-processInfo.find(({ type }) => type === "browser").id, "SIGKILL");
      await closed;
      context = await launch();
      await reopen();
    }

    await page.goto("./");
    await addTexts(page);
    await crashAt(undefined, startTraining);
    await crashAt("pooled", resume);
    await Promise.all([storedStage(page), resume(page)]);
    await page.close();
    await reopen();
    await Promise.all([storedStage(page, "hard"), resume(page)]);
    await page.reload();

    await expect(page.getByText(/saved up to iteration/)).toBeVisible();
    await resume(page);
    await expectTrained(page);
    expect(await digestOfVectors(page)).toBe(unbroken);
    await context.close();
  });

  test("stops on a full disk, says so, and goes on once there is room", async ({
    browser,
    playwright,
    launchOptions,
    baseURL,
  }, info) => {
    // At the usual size, so few texts' model may just fit.
    async function enlarge(page) {
      await page.getByText("All settings").click();
      await page.getByLabel("Dimensions", { exact: true }).fill("500");
      await page.keyboard.press("Tab");
    }
    const whole = await digestOfUnbroken(browser, enlarge);
    const context = await playwright.chromium.launchPersistentContext(
      info.outputPath("profile"),
      launchOptions,
    );
    const page = await context.newPage();
    const session = await context.newCDPSession(page);
    const { origin } = new URL(baseURL);
    // Chromium trusts the free space that it last saw, so the disk is small from the start.
    await session.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 2_000_000 });
    await page.goto("./");
    await chooseFiles(page, smallStudy());
    await expect(page.getByRole("alert")).toContainText("no room left");
    await page.getByRole("button", { name: "Dismiss" }).click();
    await page.reload();
    await expect(page.getByRole("heading", { name: "Your studies" })).toBeHidden();

    await addTexts(page, FEW_ADDRESSES);
    await enlarge(page);
    await expect(page.getByRole("alert")).toContainText(
      /of storage, and there is room for [0-2] MB/,
    );

    // Where the room cannot be tried for, the run meets the full disk itself.
    for (const worker of page.workers())
      await worker.evaluate(() => void (navigator.storage.getDirectory = undefined));
    await page.getByLabel("Train on").selectOption("wasm");
    await startTraining(page);
    await expect(page.getByRole("alert")).toContainText("no room left");
    await session.send("Storage.overrideQuotaForOrigin", { origin });
    await resume(page);
    await expectTrained(page);
    expect(await digestOfVectors(page)).toBe(whole);
    await context.close();
  });
});

test("a second tab reads, cannot write, and can take the study over", async ({ page, context }) => {
  await openStudy(page, smallStudy(), { screen: "word", word: "energy" });
  const star = (tab) => tab.getByRole("button", { name: "Star energy" });
  const elsewhere = (tab) => tab.getByText("This study is open in another tab", { exact: true });
  const second = await context.newPage();
  await second.goto(page.url());
  await expect(elsewhere(second)).toBeVisible();
  await expect(neighboursTable(second)).toContainText("atomic");

  await expect(star(second)).toBeDisabled();
  await expect(second.getByRole("button", { name: "Add a note" })).toBeDisabled();
  for (const screen of ["models", "study"]) {
    await goTo(second, { screen });
    await expect(second).toHaveTitle(screen === "models" ? /^Models/ : /^Notes/);
    await expect(second.getByRole("button", { name: "Rename" })).toBeDisabled();
  }
  await goTo(second, { screen: "train" });
  await expect(second.getByText("This tab cannot train")).toBeVisible();
  await goTo(second, { screen: "word", word: "energy" });
  await star(page).click();
  await expect(star(page)).toHaveAttribute("aria-pressed", "true");

  await second.getByRole("button", { name: "Work here instead" }).click();
  await expect(elsewhere(page)).toBeVisible();
  await expect(star(second)).toHaveAttribute("aria-pressed", "true");

  await second.close();
  await expect(elsewhere(page)).toBeHidden();
  await star(page).click();
  await expect(star(page)).toHaveAttribute("aria-pressed", "false");

  const third = await context.newPage();
  await third.goto("./");
  await third.getByRole("button", { name: /^Delete / }).click();
  await third.getByRole("button", { name: "Delete the study" }).click();
  await expect(third.getByRole("alert")).toContainText("Close that tab first");
});

test("a bookmark opens over the same study, and Back returns to it", async ({
  playwright,
  launchOptions,
}) => {
  // Playwright turns off the cache in which browsers keep a page that was left, lock and all.
  const ignoreDefaultArgs = ["--disable-back-forward-cache"];
  const browser = await playwright.chromium.launch({ ...launchOptions, ignoreDefaultArgs });
  const page = await browser.newPage();
  await openStudy(page, smallStudy(), { screen: "word", word: "energy" });
  await page.goto(page.url().replace("energy", "war"));
  const star = page.getByRole("button", { name: "Star war" });
  await star.click();
  await expect(star).toHaveAttribute("aria-pressed", "true");

  // Playwright loses sight of a restored page, so it is read through the protocol.
  const session = await page.context().newCDPSession(page);
  const evaluate = (expression) =>
    session.send("Runtime.evaluate", { expression }).then(({ result }) => result.value, String);
  await evaluate("history.back()");
  const starring = `(star => {
    if (star?.ariaPressed === "false") star.click();
    return star?.ariaPressed;
  })(document.querySelector('[aria-label="Star energy"]'))`;
  await expect.poll(() => evaluate(starring)).toBe("true");
  await browser.close();
});
