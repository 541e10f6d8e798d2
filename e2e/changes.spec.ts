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
  const cards = page.getByRole("list", { name: "Changes" }).getByRole("listitem");
  const words = cards.getByRole("heading");
  const save = page.getByRole("button", { name: "Save Changes as CSV" });
  const expected = read(wordtide("changes", smallStudy(), "--csv", "--neighbours", "1"));

  const meanings = expected.filter(({ kind }) => kind === "meaning");

  await test.step("the list opens on changes of meaning, with their passages", async () => {
    await expect(words.first()).toHaveText(meanings[0].word, { timeout: 60_000 });
    await expect(cards.first().locator("mark")).toHaveCount(6);
    await page.getByRole("radio", { name: /^All \(/ }).check();
    await expect(cards.first()).toContainText(expected[0].after.split(" ").join(", "));
    const file = await saved(page, save);
    const rows = read(file.bytes);
    expect(file.name).toBe("Changes-over-time-all.csv");
    expect(rows[0]).toEqual(expected[0]);
    expect(rows.map(({ word }) => word)).toEqual(expected.map(({ word }) => word));
    await expect(page.getByRole("img", { name: /against frequency/ })).toBeVisible();
  });

  await test.step("marks are made by key, kept and saved", async () => {
    await cards.first().focus();
    await page.keyboard.press("r");
    await page.keyboard.press("w");
    await expect(page.getByText("you marked 1 of 2 right")).toBeVisible();
    await page.reload();
    await expect(page.getByText("you marked 1 of 2 right")).toBeVisible();
    const rows = read((await saved(page, save)).bytes);
    expect(rows.slice(0, 3).map(({ mark }) => mark)).toEqual(["right", "wrong", ""]);
  });

  await test.step("Back returns to the same place", async () => {
    await page.getByRole("button", { name: "Next" }).click();
    await page
      .getByRole("heading", { name: expected[32].word, exact: true })
      .getByRole("link")
      .click();
    await expect(page.getByRole("group", { name: "Verdict" })).toContainText(
      expected[32].finding === "none" ? "No evidence" : "33rd of",
    );
    await page.goBack();
    await expect(cards.nth(12)).toBeFocused();
    await expect(cards.nth(12)).toBeInViewport();
  });

  await test.step("a phrase opens its own page", async () => {
    await page.getByRole("radio", { name: /^Phrase/ }).check();
    const phrase = cards.first().locator(".kind-evidence a").first();
    const name = await phrase.innerText();
    await phrase.click();
    await expect(page.getByRole("heading", { level: 1 })).toContainText(name);
    await page.goBack();
  });

  await test.step("sorting and filters", async () => {
    await page.getByRole("radio", { name: /^All \(/ }).check();
    await page.getByLabel("Order by").selectOption("Uses");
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
    await expect(evidence.getByRole("group", { name: "Verdict" })).toContainText("95% interval");
    await expect(evidence.locator("mark")).toHaveText(new Array(8).fill(/energy/i));
    await page.keyboard.press("Escape");
    await page.getByRole("button", { name: "Show all words" }).click();
  });

  await test.step("the stable end", async () => {
    await page.getByRole("radio", { name: "Most stable" }).check();
    await expect(page.getByRole("heading", { name: "The most stable words" })).toBeVisible();
    await expect(cards).toHaveCount(20);
  });

  await test.step("two periods", async () => {
    await goTo(page, { screen: "changes" });
    await page.getByRole("radio", { name: "Two periods" }).check();
    await expect(page).toHaveURL(/first=1840s&second=2000s/);
    await expect(cards.first()).toContainText(/1840s.*2000s/, {
      timeout: 60_000,
    });
    await expect(cards.first().getByRole("img")).toHaveCount(0);
    expect((await saved(page, save)).name).toBe("Changes-between-1840s-and-2000s-meaning.csv");
  });
});
