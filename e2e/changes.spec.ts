import { parse } from "csv-parse/sync";
import {
  expect,
  expectAccessible,
  expectFitsPhone,
  goTo,
  openStudy,
  saved,
  smallStudy,
  test,
  wordtide,
} from "./fixtures";

const read = (csv) => parse(csv, { columns: true, bom: true });

test("the changes are listed, filtered, explained and saved as in the terminal", async ({
  page,
}) => {
  await openStudy(page, smallStudy(), { screen: "changes" });
  const table = page.getByRole("table", { name: "Changes" });
  const words = table.locator("tbody .word-link");
  const save = page.getByRole("button", { name: "Save Changes as CSV" });
  const expected = read(wordtide("changes", smallStudy(), "--csv", "--neighbours", "1"));

  await test.step("the list", async () => {
    await expect(words.first()).toHaveText(expected[0].word, { timeout: 60_000 });
    await expect(table.locator("tbody tr").first()).toContainText(expected[0].after.split(" ")[0]);
    const rows = read((await saved(page, save)).bytes);
    expect(rows[0]).toEqual(expected[0]);
    expect(rows.map(({ word }) => word).sort()).toEqual(expected.map(({ word }) => word).sort());
    await expect(page.getByRole("img", { name: /against frequency/ })).toBeVisible();
  });

  await test.step("sorting and filters", async () => {
    await table.getByRole("button", { name: "Uses", exact: true }).click();
    await expect(words.first()).toHaveText("the");
    await page.getByLabel("Hide stop words").check();
    await expect(words.first()).not.toHaveText("the");
    await page.getByRole("button", { name: "My word list" }).click();
    await page.getByRole("textbox", { name: "Words" }).fill("Energy, zeppelin");
    await page.getByRole("button", { name: "Show these words" }).click();
    await expect(words).toHaveText(["energy"]);
    await expect(page).toHaveURL(/words=Energy,zeppelin/);
    await expect(page.getByRole("note").filter({ hasText: "Too few" })).toContainText("zeppelin");
    await expectAccessible(page);
    await expectFitsPhone(page);
  });

  await test.step("a word's evidence", async () => {
    await page.getByRole("button", { name: "Read the evidence on energy" }).press("Enter");
    const evidence = page.getByRole("dialog");
    await expect(evidence.getByRole("group", { name: "Verdict" })).toContainText(
      "more than chance",
    );
    await expect(evidence.locator("mark")).toHaveText(new Array(8).fill(/energy/i));
    await page.keyboard.press("Escape");
    await page.getByRole("button", { name: "Show all words" }).click();
  });

  await test.step("the stable end", async () => {
    await page.getByRole("radio", { name: "Most stable" }).check();
    await expect(page.getByRole("columnheader", { name: "At most" })).toBeVisible();
  });

  await test.step("two periods", async () => {
    await goTo(page, { screen: "changes" });
    await page.getByRole("radio", { name: "Two periods" }).check();
    await expect(page).toHaveURL(/first=1840s&second=2000s/);
    await expect(table.locator("tbody tr").first()).toContainText(/1840s.*2000s/, {
      timeout: 60_000,
    });
    await expect(page.getByRole("columnheader", { name: "Began" })).toHaveCount(0);
  });
});
