import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { tinyEncoder } from "../src/analyses/contexts/encoder/test-encoder";
import {
  chooseFiles,
  expect,
  expectAccessible,
  goTo,
  openStudy,
  saved,
  smallStudy,
  test,
  wordtide,
} from "./fixtures";

const PIN = JSON.parse(readFileSync("encoders/english.json", "utf8"));
const read = (csv) => parse(csv, { columns: true, bom: true });

/** Answers every request to another site in the hub's stead, and records it. */
async function mockHub(context, baseURL, answer) {
  const asked = [];
  await context.route(
    (url) => url.origin !== new URL(baseURL).origin && url.protocol !== "blob:",
    async (route) => {
      const request = route.request();
      asked.push({
        url: request.url(),
        method: request.method(),
        headers: await request.allHeaders(),
      });
      await answer(route);
    },
  );
  return asked;
}

async function openDialog(page) {
  await page.getByRole("button", { name: "Read closely" }).click({ timeout: 60_000 });
  return page.getByRole("dialog", { name: "Read closely" });
}

test("only a pinned file is requested, on the user's word, by a frame that sees no text", async ({
  page,
  context,
  baseURL,
}) => {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  const asked = await mockHub(context, baseURL, async (route) => {
    await released;
    const headers = { "Access-Control-Allow-Origin": "*" };
    await route.fulfill({ headers, body: "x".repeat(PIN.files[0].size) });
  });
  await openStudy(page, smallStudy(), { screen: "changes" });
  const dialog = await openDialog(page);
  await expect(dialog).toContainText(/downloads 9\d MB.*all-MiniLM-L6-v2 from huggingface.co/);
  await expectAccessible(page);
  expect(asked).toEqual([]);

  await dialog.getByRole("button", { name: "Download and read" }).click();
  await expect.poll(() => asked.length).toBe(1);
  const url = `https://huggingface.co/${PIN.repository}/resolve/${PIN.revision}/config.json`;
  const frame = page.frame({ url: /download\.html/ });
  const attempt = (url) =>
    fetch(url, { mode: "no-cors" }).then(
      () => "sent",
      () => "refused",
    );
  for (const scope of [page, ...page.workers()])
    expect(await scope.evaluate(attempt, url)).toBe("refused");
  expect(await frame.evaluate(attempt, "https://huggingface.co/other")).toBe("refused");
  await expect(frame.evaluate(() => indexedDB.open("wordtide"))).rejects.toThrow(/denied/);
  await expect(frame.evaluate(() => parent.document.title)).rejects.toThrow(/Blocked/);
  const order = (url) =>
    new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = ({ data }) => resolve(data);
      document.querySelector("iframe").contentWindow.postMessage({ url, from: 0 }, "*", [port2]);
    });
  expect(await page.evaluate(order, `${url}?word=energy`)).toBe("failed");

  release();
  await expect(dialog.getByRole("alert")).toContainText("config.json is cut short or altered");
  expect(asked).toMatchObject([{ url, method: "GET", headers: { origin: "null" } }]);
  expect(asked[0].headers.referer).toBeUndefined();

  await dialog.getByText("No connection here?").click();
  await chooseFiles(dialog, {
    name: "model.safetensors",
    mimeType: "application/octet-stream",
    buffer: Buffer.from("cut"),
  });
  await expect(dialog.getByRole("alert")).toContainText("model.safetensors is cut short");
  await dialog.getByRole("button", { name: "Remove" }).click();
  await expect(dialog.getByRole("button", { name: "Download and read" })).toBeVisible();
});

test("a user's own encoder reads as in the terminal, and its results outlast it", async ({
  page,
  context,
  baseURL,
}, { outputDir }) => {
  const folder = join(outputDir, "tiny");
  mkdirSync(folder, { recursive: true });
  for (const [name, bytes] of Object.entries(tinyEncoder()))
    writeFileSync(join(folder, name), bytes);
  const asked = await mockHub(context, baseURL, (route) => route.abort());
  await openStudy(page, smallStudy(), { screen: "word", word: "energy" });

  const dialog = await openDialog(page);
  await dialog
    .getByLabel("Encoder", { exact: true })
    .selectOption({ label: "Another, from a folder…" });
  await dialog.locator("input[webkitdirectory]").setInputFiles(folder);
  await expect(dialog).toContainText("works offline");
  await dialog.getByRole("button", { name: "Read", exact: true }).click();
  const [energy] = read(
    wordtide("changes", smallStudy(), "--csv", "--word", "energy", "--encoder", folder),
  );
  const verdict = page.getByRole("group", { name: "Verdict" });
  const apart = `${Number(energy.close_size).toFixed(2)} apart`;
  await expect(verdict).toContainText(apart);

  await goTo(page, { screen: "changes", kind: "all" });
  await (await openDialog(page)).getByRole("button", { name: "Read", exact: true }).click();
  const controls = page.getByRole("group", { name: "Close reading" });
  await expect(controls).toContainText(/\d\d words read closely so far/, { timeout: 60_000 });
  await controls.getByRole("button", { name: "Cancel" }).click();
  await (await openDialog(page)).getByRole("button", { name: "Remove" }).click();
  await expect(dialog).toContainText("This downloads");

  await page.reload();
  const first = page.getByRole("list", { name: "Changes" }).getByRole("listitem").first();
  await expect(first).toContainText("Read closely (tiny");
  await goTo(page, { screen: "changes", words: "energy,the" });
  await expect(page.getByText("Not read closely")).toHaveCount(1);
  await expectAccessible(page);
  const rows = read(
    (await saved(page, page.getByRole("button", { name: "Save Changes as CSV" }))).bytes,
  );
  expect(rows.find(({ word }) => word === "energy").close_size).toBe(energy.close_size);
  expect(new Set(rows.map(({ measure }) => measure))).toEqual(new Set(["tiny", "corpus"]));
  await controls.getByLabel("Measure").selectOption("corpus");
  await expect(first).not.toContainText(/read closely/i);
  await goTo(page, { screen: "word", word: "energy" });
  await expect(verdict).toContainText(apart);
  expect(asked).toEqual([]);
});
