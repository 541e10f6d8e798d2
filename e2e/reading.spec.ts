import { MINCHO, pdfOf } from "../src/corpus/read/formats/test-formats";
import { chooseFiles, expect, expectAccessible, expectFitsPhone, test } from "./fixtures";

const filesOf = (contents) =>
  Object.entries(contents).map(([name, content]) => ({
    name,
    mimeType: "application/octet-stream",
    buffer: Buffer.from(content),
  }));
const fact = (page, label) =>
  page.locator(".facts div", { hasText: label }).getByRole("definition");
const press = (scope, name) => scope.getByRole("button", { name }).first().click();

const STORY = Array.from({ length: 80 }, (_, at) => `w${at}`).join(" ");

test("shows the texts as read, and settles doubts for many files at once", async ({ page }) => {
  await page.goto("./");
  await chooseFiles(
    page,
    filesOf({
      "1850.txt": STORY,
      "1871.txt": STORY.replace("w40", "misprint"),
      "1860.txt": Buffer.from("caf\xe9", "latin1"),
      "1861.txt": Buffer.from("th\xe9", "latin1"),
      "1880.pdf": pdfOf([String.raw`\220\346\220\266`], MINCHO),
      "Lade 1200.txt": "shelf",
    }),
  );
  const asRead = page.getByRole("region", { name: "As read" });
  await asRead.getByText("PDF", { exact: true }).click();
  await expect(asRead.getByText("先生").first()).toBeVisible();
  await expect(fact(page, "Documents")).toHaveText("2");
  await expectAccessible(page);
  await expectFitsPhone(page);

  const dialog = page.getByRole("dialog");
  await press(page, "Compare 1871.txt");
  await expect(dialog.locator("mark")).toHaveText(["w40", "misprint"]);
  await press(dialog, "Close");

  await press(page, "Choose one encoding for all");
  await dialog.getByLabel("Encoding").selectOption("windows-1252");
  await press(dialog, "Apply to all");
  await expect(fact(page, "Documents")).toHaveText("4");
  await press(page, "These dates are right");
  await expect(fact(page, "Years")).toHaveText("1200–1880");

  await chooseFiles(page, filesOf({ "1860.txt": "a corrected text" }));
  await expect(fact(page, "Words")).toHaveText("86");
  await press(page, "Count old and new");
  await expect(fact(page, "Words")).toHaveText("87");
});

test("periods may lie on both sides of the turn of the era", async ({ page }) => {
  await page.goto("./");
  await chooseFiles(
    page,
    filesOf({ "a.csv": "year,text\n-63,quo\n-44,usque\n8,tandem\n79,abutere" }),
  );
  await expect(fact(page, "Years")).toHaveText("63 BC–AD 79");
  await page.getByLabel("Or start new periods in").fill("27 BC, 14");
  await page.keyboard.press("Enter");
  await expect(fact(page, "Periods")).toHaveText("3");
  await expect(page.getByLabel("Or start new periods in")).toHaveValue("27 BC, AD 14");
});
