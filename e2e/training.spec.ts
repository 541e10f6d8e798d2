import { readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import puppeteer from "puppeteer-core";
import { chromiumPath } from "./browsers.js";
import {
  addressesOf,
  chooseFiles,
  expect,
  expectAccessible,
  expectFitsPhone,
  test,
} from "./fixtures";

const textOf = (decade) =>
  addressesOf(decade)
    .map((path) => readFileSync(path, "utf8"))
    .join("\n");
const button = (page, name) => page.getByRole("button", { name, exact: true });
const ready = (page) =>
  expect(page.getByRole("heading", { name: "The model is ready" })).toBeVisible();

/** Two short addresses, with settings that make a run take a moment. */
async function setUpTinyRun(page) {
  await page.goto("./");
  await chooseFiles(page, [addressesOf(1790)[0], addressesOf(1960)[0]]);
  await page.getByRole("link", { name: "Continue to training" }).click();
  await page.getByText("All settings").click();
  for (const [label, value] of [
    ["Dimensions", "16"],
    ["Passes", "1"],
    ["Soft iterations", "1"],
  ])
    await page.getByLabel(label, { exact: true }).fill(value);
}

/** From within the page, since a stage may be over before a command from outside arrives. */
function pauseAt(page, progress) {
  return page.waitForFunction((progress) => {
    if (!new RegExp(progress).test(document.querySelector(".run-progress")?.textContent))
      return false;
    [...document.querySelectorAll("button")].find((one) => one.textContent === "Pause").click();
    return true;
  }, progress.source);
}

test("dropped decade files train, pause, survive a reload, and stop with a model", async ({
  page,
}, info) => {
  const files = [info.outputPath("1840s.txt"), info.outputPath("1980s.txt.gz")];
  writeFileSync(files[0], textOf(1840));
  writeFileSync(files[1], gzipSync(textOf(1980)));
  await page.goto("./");
  const { x, y } = await page.locator(".file-drop").boundingBox();
  const browser = await page.context().newCDPSession(page);
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await browser.send("Input.dispatchDragEvent", { type, x: x + 20, y: y + 20, data });
  await page.getByRole("link", { name: "Continue to training" }).click();

  const plan = page.getByRole("region", { name: "This run" });
  await expect(plan).toContainText(/2 periods.*Time.*Memory.*Storage/);
  await page.getByRole("radio", { name: /Hengchen/ }).check();
  await expect(plan).toContainText("Aligned afterwards");
  await expect(page.getByLabel("Years a period")).toHaveValue("20");
  await page.getByText("All settings").click();
  await page.getByLabel("Minimum count").fill("1000000");
  await page.keyboard.press("Enter");
  await expect(plan.getByRole("alert")).toContainText(/minimum count/i);
  await expect(button(page, "Start training")).toBeDisabled();
  await page.getByRole("radio", { name: /Lin, Wan/ }).check();
  await expect(plan).toContainText(/Stable words.*300 dimensions/);
  await expectAccessible(page);
  await expectFitsPhone(page);

  await Promise.all([pauseAt(page, /together · [2-9] /), button(page, "Start training").click()]);
  await expect(page.locator(".run-progress")).toContainText("Paused");
  await button(page, "Stop").click();
  await expect(page.getByRole("dialog")).toContainText("resume it later");
  await page.getByRole("dialog").getByRole("button", { name: "Stop" }).click();
  await expect(page.getByText("is unfinished")).toBeVisible();

  await Promise.all([pauseAt(page, /Tying|Refining/), button(page, "Resume").click()]);
  await page.reload();
  await expect(page.getByText(/saved up to iteration \d+/)).toBeVisible();
  await Promise.all([pauseAt(page, /Refining/), button(page, "Resume").click()]);
  await page.getByLabel("Word to follow").fill("Energy");
  await expect(page.getByLabel("Neighbours of energy").getByRole("button")).toHaveCount(20);
  await expect(page.getByRole("region", { name: /as they are found/ })).toContainText(
    /1840s → 1980s\d+ word/,
  );
  await expect(page.getByRole("figure")).toHaveCount(3);
  await expectAccessible(page);
  await expectFitsPhone(page);

  const [, iterations] = /(\d+) iterations/.exec(await page.locator(".run-progress").textContent());
  await button(page, "Stop").click();
  await button(page, "Stop and keep the model").click();
  await ready(page);
  await expect(page.getByText("was stopped early")).toBeVisible();
  await expect(page.locator(".facts")).toContainText(`Iterations${iterations}Time`);
  await expectAccessible(page);
  await expectFitsPhone(page);

  // The last picture stays, and outlasts a reload.
  await page.reload();
  await page.getByRole("radio", { name: "energy" }).check();
  await expect(page.getByLabel("Neighbours of energy").getByRole("button")).toHaveCount(20);
});

test("a method without a pooled start is pictured pooled, then parted, and can be replayed", async ({
  page,
}) => {
  await setUpTinyRun(page);
  await page.getByRole("radio", { name: "Aligned afterwards" }).check();
  await page.getByLabel("Threads").selectOption("1");
  await button(page, "Start training").click();
  await ready(page);
  await expect(page.locator(".facts")).toContainText("on 1 thread");
  const lists = page.getByLabel(/^Neighbours of/);
  await expect(lists).toContainText(/1790s|1960s/);
  await page.getByLabel("Share of the run").fill("0");
  await expect(lists).toContainText("All periods");
  await expect(
    page
      .getByRole("img", { name: /^Map of/ })
      .locator("[data-word]")
      .first(),
  ).toBeVisible();
  await button(page, "Play on").click();
  await expect(button(page, "Replay")).toBeVisible();
  await expect(lists).not.toContainText("All periods");
  await lists.getByRole("button").first().click();
  await expect(page).toHaveURL(/screen=word/);
});

test("WebGPU trains, and goes on after a pause", async ({ page }) => {
  await setUpTinyRun(page);
  await page.getByLabel("Train on").selectOption("webgpu");
  await Promise.all([pauseAt(page, /iteration/), button(page, "Start training").click()]);
  await expect(page.getByText(/runs with WebGPU/)).toBeVisible();
  await button(page, "Go on").click();
  await ready(page);
  await expect(page.locator(".facts")).toContainText("WebGPU");
});

test("anyone can time both back ends", async ({ page }) => {
  await setUpTinyRun(page);
  await button(page, "Test its speed").click();
  await expect(page.locator(".benchmark dl")).toHaveText(
    /WebAssembly.*\d.* a second.*WebGPU.*\d.* a second/,
  );
});

test("a worker's error reaches the page, and the run can be resumed", async ({ page }) => {
  await setUpTinyRun(page);
  await expect(page.getByRole("region", { name: "This run" })).toContainText("Time");
  const inWorkers = (script) =>
    Promise.all(page.workers().map((worker) => worker.evaluate(script)));
  await inWorkers(() => {
    self.intact = WebAssembly.Instance;
    WebAssembly.Instance = function () {
      throw new Error("The kernels are broken");
    };
  });
  await button(page, "Start training").click();
  await expect(page.getByRole("alert")).toContainText("The kernels are broken");

  await inWorkers(() => void (WebAssembly.Instance = self.intact ?? WebAssembly.Instance));
  await button(page, "Resume").click();
  await ready(page);
});

// Playwright keeps every page visible, so Puppeteer drives this one, with Chromium's throttling left on.
test("training goes on in a hidden tab", async ({ baseURL }) => {
  const browser = await puppeteer.launch({
    executablePath: chromiumPath,
    args: ["--no-sandbox"],
    ignoreDefaultArgs: [
      "--disable-background-timer-throttling",
      "--disable-backgrounding-occluded-windows",
      "--disable-renderer-backgrounding",
    ],
  });
  try {
    const page = await browser.newPage();
    page.setDefaultTimeout(60_000);
    const press = (name) =>
      page.waitForFunction(
        (name) => {
          const controls = [...document.querySelectorAll("a, button")];
          const control = controls.find(({ textContent }) => textContent.trim() === name);
          control?.click();
          return control;
        },
        { polling: "mutation" },
        name,
      );
    await page.goto(baseURL);
    await (
      await page.waitForSelector("input[type=file]")
    ).uploadFile(addressesOf(1790)[0], addressesOf(1960)[0]);
    await press("Continue to training");
    await page.waitForSelector(".plan-card dl");

    await (await browser.newPage()).bringToFront();
    const visibility = () => page.evaluate(() => document.visibilityState);
    await expect.poll(visibility).toBe("hidden");
    await press("Start training");
    await expect
      .poll(() => page.evaluate(() => document.querySelector("h1").textContent))
      .toBe("The model is ready");
    expect(await visibility()).toBe("hidden");
    // Chrome freezes a busy hidden tab unless it holds a lock.
    expect(
      await page.evaluate(async () => (await navigator.locks.query()).held.length),
    ).toBeGreaterThan(0);
  } finally {
    await browser.close();
  }
});

test("settings are read as typed or refused, and are still there after another screen", async ({
  page,
}) => {
  await setUpTinyRun(page);
  const field = (label) => page.getByLabel(label, { exact: true });
  await field("Or start new periods in").fill("1900");
  await page.keyboard.press("Enter");
  await expect(button(page, "Use equal periods")).toBeVisible();
  await page.getByRole("radio", { name: /Lin, Wan/ }).check();
  await page.getByRole("link", { name: "Models" }).click();
  await page.getByRole("link", { name: "Training" }).click();
  await expect(page.getByRole("radio", { name: /Lin, Wan/ })).toBeChecked();
  await expect(field("Or start new periods in")).toHaveValue("1900");

  await page.getByText("All settings").click();
  await field("Dimensions").fill("600");
  await button(page, "Start training").click();
  await expect(page.getByText("Type a whole number from 8 to 512.")).toBeVisible();
  await expect(field("Dimensions")).toBeFocused();
  await field("Dimensions").fill("16");
  await field("Subsampling").clear();
  await field("Subsampling").pressSequentially("1e-5");
  await button(page, "Start training").click();
  await ready(page);
  await expect(page.getByRole("region", { name: "Settings" })).toContainText(
    /Dimensions16.*Subsampling0\.00001/,
  );
});

test("the logo and Back ask before they end a run", async ({ page }) => {
  await setUpTinyRun(page);
  await page.getByLabel("Passes").fill("100");
  await Promise.all([pauseAt(page, /iteration/), button(page, "Start training").click()]);
  await page.getByRole("link", { name: "Wordtide" }).click();
  await button(page, "Cancel").click();
  await expect(page.locator(".run-progress")).toContainText("Paused");
  await page.goBack();
  await button(page, "Stop training and leave").click();
  await expect(page.getByText("Training unfinished")).toBeVisible();
});
