import { gzipSync } from "node:zlib";
import { docxOf, pdfOf, teiOf, xlsxOf, zipOf } from "../src/corpus/read/formats/test-formats";
import { chooseFiles, expect, expectAccessible, expectFitsPhone, test } from "./fixtures";

async function drop(page, contents) {
  await page.goto("./");
  const files = Object.entries(contents).map(([name, content]) => ({
    name,
    mimeType: "application/octet-stream",
    buffer: Buffer.from(content),
  }));
  await chooseFiles(page, files);
}

const fact = (page, label) =>
  page.locator(".facts div", { hasText: label }).getByRole("definition");
const press = (scope, name) => scope.getByRole("button", { name }).first().click();

test("reads each kind of file in the page, and lets the user mend the rest", async ({ page }) => {
  await drop(page, {
    "1810s.txt.gz": Buffer.concat([gzipSync("first member "), gzipSync("second member")]),
    "more.zip": zipOf({
      "1820/a.html": "<p>web page",
      "1830/b.docx": docxOf("<w:t>word file</w:t>"),
    }),
    "1840.pdf": pdfOf(["printed page"]),
    "novel.xml": teiOf("<date>1850</date>", "<p>encoded novel</p>"),
    "rows.csv": "year;text\n1860;table row",
    "rows.xlsx": xlsxOf({
      one: [
        ["year", "text"],
        [1870, "sheet row"],
      ],
    }),
    "1880.txt": Buffer.from("caf\xe9 noir", "latin1"),
    "letter.txt": "PM: Dear sir",
    "1900.pdf": pdfOf([]),
  });
  await expect(fact(page, "Words")).toHaveText("16");
  await expect(page.getByRole("note").first()).toContainText(
    "1900.pdf: It is a scan without a text layer",
  );
  await expectAccessible(page);
  await expectFitsPhone(page);

  const dialog = page.getByRole("dialog");
  await press(page, "Choose the encoding");
  await dialog.getByLabel("Encoding").selectOption("windows-1252");
  await expect(dialog).toContainText("café noir");
  await press(dialog, "Apply");
  await expect(fact(page, "Words")).toHaveText("18");

  await press(page, "Give a date");
  await expect(dialog.getByRole("deletion")).toHaveText("PM");
  await dialog.getByLabel("Date").fill("2 April 1893");
  await page.keyboard.press("Enter");
  await expect(fact(page, "Periods")).toHaveText("9");

  await page.getByLabel("Leave out speaker labels").uncheck();
  await expect(fact(page, "Words")).toHaveText("21");
  await page.reload();
  await press(page, /^rows\.csv/);
  await press(dialog, "Remove from the study");
  await expect(fact(page, "Periods")).toHaveText("8");
  await press(page, "Undo");
  await expect(fact(page, "Periods")).toHaveText("9");
});

test("a row can be left out and put back, and a filter owns up to new files", async ({ page }) => {
  await drop(page, {
    "rows.csv":
      "year,paper,text\n1850,Times,the tide turned\n1861,Star,a private matter\n1872,Times,ebb",
  });
  await page.getByRole("radio", { name: "Documents" }).check();
  const row = page.getByRole("row", { name: /a private matter/ });
  await press(row, "Leave out");
  await expect(row).toContainText("by you");
  await expect(fact(page, "Words")).toHaveText("4");
  await expectAccessible(page);
  await expectFitsPhone(page);
  await press(row, "Put back");

  await press(page, "paper: all");
  await page.getByRole("checkbox", { name: /^Star 1/ }).uncheck();
  await press(page, "Use these");
  await expect(row).toContainText("by a filter");
  await chooseFiles(page, {
    name: "1883.txt",
    mimeType: "text/plain",
    buffer: Buffer.from("flood"),
  });
  await expect(page.getByText("filter on paper leaves out 1 new document")).toBeVisible();
  await press(page, "Widen the filter");
  await expect(fact(page, "Words")).toHaveText("5");
});

test("reading shows on other screens, and says so if it was interrupted", async ({ page }) => {
  await page.route("**/*.zip", () => undefined);
  await page.goto("./");
  await press(page, "Try the sample");
  for (const name of ["Training", "Texts"]) {
    await page.getByRole("link", { name, exact: true }).click();
    await expect(page.getByRole("progressbar", { name: "Reading" })).toBeVisible();
  }
  await page.reload();
  await expect(page.getByText("Reading was interrupted")).toBeVisible();
  await chooseFiles(page, {
    name: "1883.txt",
    mimeType: "text/plain",
    buffer: Buffer.from("flood"),
  });
  await expect(fact(page, "Words")).toHaveText("1");
  await expect(page.getByText("Reading was interrupted")).toBeHidden();
});

test("the sample can be divided, filtered and respelt", async ({ page }) => {
  await page.goto("./");
  await press(page, "Try the sample");
  await expect(fact(page, "Periods")).toHaveText("24");
  await press(page, "Merge thin periods");
  await expect(page.getByText("Too thin to trust")).toHaveCount(0);
  await page.getByLabel("Or start new periods in").fill("1865, 1945");
  await page.keyboard.press("Enter");
  await expect(fact(page, "Periods")).toHaveText("3");

  await press(page, "party: all");
  await press(page, "Tick none");
  await page.getByRole("checkbox", { name: /^Whig \d/ }).check();
  await press(page, "Use these");
  await expect(fact(page, "Documents")).toHaveText("4");

  await page.getByLabel("Read", { exact: true }).fill("nation*");
  await page.getByLabel("As", { exact: true }).fill("nation");
  await expect(page.getByText(/That changes \d+ words.*national \(/)).toBeVisible();
  await page.keyboard.press("Enter");
  await expect(page.getByRole("list", { name: "Merges" })).toHaveText("nation* → nation");
});

test("takes a folder from the browser's picker, and falls back where that is refused", async ({
  page,
}) => {
  await page.goto("./");
  const pickWith = (name) =>
    page.evaluate((name) => {
      window.showDirectoryPicker = () => Promise.reject(new DOMException("", name));
    }, name);
  let choosers = 0;
  page.on("filechooser", () => choosers++);
  await pickWith("AbortError");
  await press(page, "Choose a folder");
  await pickWith("SecurityError");
  await press(page, "Choose a folder");
  await expect.poll(() => choosers).toBe(1);

  await page.evaluate(async () => {
    const root = await navigator.storage.getDirectory();
    const letters = await root.getDirectoryHandle("letters", { create: true });
    for (const year of ["1850", "1870"]) {
      const folder = await letters.getDirectoryHandle(year, { create: true });
      const file = await (await folder.getFileHandle("a.txt", { create: true })).createWritable();
      await file.write(`the tide of ${year} turned`);
      await file.close();
    }
    window.showDirectoryPicker = async () => letters;
  });
  await press(page, "Choose a folder");
  await expect(fact(page, "Documents")).toHaveText("2");
  await expect(page.getByText("1870/a.txt").first()).toBeVisible();
});
