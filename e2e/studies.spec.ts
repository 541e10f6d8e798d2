import { readFileSync } from "node:fs";
import { entriesOf } from "../src/study/archive/test-entries";
import {
  chooseFiles,
  expect,
  expectAccessible,
  expectFitsPhone,
  goTo,
  openStudy,
  saved,
  smallStudy,
  test,
} from "./fixtures";
import { neighboursTable } from "./main-job";

const button = (page, name) => page.getByRole("button", { name });

test("a study saves as the terminal saved it, and is listed, renamed and deleted", async ({
  page,
}) => {
  await openStudy(page, smallStudy(), { screen: "study" });
  const backup = await saved(page, button(page, "Save a backup"));
  expect(backup.name).toMatch(/-backup\.wordtide$/);
  expect(backup.bytes.equals(readFileSync(smallStudy()))).toBe(true);

  await page.getByRole("link", { name: "Wordtide" }).click();
  const entry = page.getByRole("listitem");
  await expect(entry).toContainText(/1840s to 2000s · 1 model · [\d.]+ MB/);
  await expect(page.getByText("has not promised to keep your studies")).toBeVisible();
  await expectAccessible(page);
  await expectFitsPhone(page);

  await button(page, /^Rename /).press("Enter");
  await page.getByLabel("Name", { exact: true }).fill("<b>Addresses</b>");
  await page.keyboard.press("Enter");
  await expect(entry).toContainText("<b>Addresses</b>");
  const address = await entry.getByRole("link").getAttribute("href");

  await button(page, /^Delete /).click();
  await button(page, "Cancel").click();
  await button(page, /^Delete <b>/).click();
  await button(page, "Delete the study").click();
  await expect(entry).toHaveCount(0);
  await page.goto(address);
  await expect(page.getByRole("alert")).toContainText("no such study");
});

test("notes, figures and methods leave the page as files, and a shared copy without texts", async ({
  page,
  context,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.emulateMedia({ colorScheme: "dark" });
  await openStudy(page, smallStudy(), { screen: "word", word: "energy" });
  await button(page, "Star energy").click();
  await button(page, "Add a note").click();
  await page.keyboard.insertText("=vigour, größer");
  await expect(page.getByText("Saved with the study")).toBeVisible();
  await page.reload();
  await expect(page.getByLabel("Your note on")).toHaveValue("=vigour, größer");

  const svg = (await saved(page, button(page, /as SVG/).first())).bytes.toString();
  expect(svg).toContain("data:font/woff2");
  expect(svg).toContain("rgb(77, 85, 94)");
  expect(svg).not.toMatch(/var\(|oklch|light-dark|href="\?/);
  const png = await saved(page, button(page, /as PNG/).first());
  expect(png.bytes.readUInt32BE(16)).toBeGreaterThanOrEqual(3200);

  await page.getByRole("link", { name: "Notes & sharing" }).click();
  const csv = await saved(page, button(page, "Save Stars and notes as CSV"));
  expect(csv.bytes.toString()).toBe(
    '\ufeffWord,Starred,Note\r\nenergy,yes,"\'=vigour, größer"\r\n',
  );
  await button(page, "Copy the paragraph").click();
  await expect(button(page, "Copied")).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(
    /5 periods.*seed \d+.*Lin, Z\./s,
  );
  await expectAccessible(page);
  await expectFitsPhone(page);

  await page.getByLabel("Include my stars, notes, marks and concepts").uncheck();
  const { bytes } = await saved(page, button(page, "Save a shared copy"));
  await page.route("**/dropped", (route) => route.fulfill({ body: bytes }));
  const dataTransfer = await page.evaluateHandle(async () => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([await (await fetch("dropped")).blob()], "copy.wordtide"));
    return transfer;
  });
  await page.dispatchEvent("h1", "drop", { dataTransfer });
  await expect(page).not.toHaveURL(/screen=study/);
  await goTo(page, { screen: "word", word: "energy" });
  await expect(neighboursTable(page)).toContainText("atomic");
  await expect(button(page, "Star energy")).toHaveAttribute("aria-pressed", "false");
  await expect(page.getByText(/leaves out/).first()).toBeVisible();
});

test("a long name still tells a backup from a shared copy, which names documents only if asked", async ({
  page,
}) => {
  await openStudy(page, smallStudy());
  await page.getByRole("link", { name: "Wordtide" }).click();
  await button(page, /^Rename /).click();
  await page.getByLabel("Name", { exact: true }).fill("Addresses ".repeat(9));
  await page.keyboard.press("Enter");
  await page.getByRole("link", { name: /Addresses Addresses/ }).click();
  await page.getByRole("link", { name: "Notes & sharing" }).click();
  expect((await saved(page, button(page, "Save a backup"))).name).toMatch(/-backup\.wordtide$/);
  const { name, bytes } = await saved(page, button(page, "Save a shared copy"));
  expect(name).toMatch(/-shared\.wordtide$/);
  const namesAny = async (file) =>
    (await entriesOf(new Blob([file]))).some(([, part]) => Buffer.from(part).includes("1981_"));
  expect(await namesAny(bytes)).toBe(false);
  await page.getByLabel("Include the documents’ names").check();
  expect(await namesAny((await saved(page, button(page, "Save a shared copy"))).bytes)).toBe(true);
});

test("a damaged file is refused by name, and leaves nothing behind", async ({ page }) => {
  const buffer = readFileSync(smallStudy());
  buffer.fill(0x55, buffer.length >> 1, (buffer.length >> 1) + 2000);
  await page.goto("./");
  await chooseFiles(page, { name: "mailed.wordtide", mimeType: "application/zip", buffer });
  await expect(page.getByRole("alert")).toContainText("mailed.wordtide is damaged");
  const stored = await page.evaluate(async () => {
    const result = (request) =>
      new Promise((done) => (request.onsuccess = () => done(request.result)));
    const db = await result(indexedDB.open("wordtide"));
    return result(db.transaction("blobs").objectStore("blobs").count());
  });
  expect(stored).toBe(0);
});
