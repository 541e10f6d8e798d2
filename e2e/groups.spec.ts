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
const savedRows = async (page, name) =>
  read((await saved(page, page.getByRole("button", { name }))).bytes);

test("groups are defined from file names, compared, split, and kept", async ({ page }) => {
  await openStudy(page, smallStudy(), { screen: "word", word: "government", view: "groups" });
  await page.getByRole("button", { name: "Define groups" }).click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Name of the facet").fill("side");
  await dialog.getByLabel("Made from").selectOption({ index: 1 });
  const sides = { Ours: ["james", "harry", "jimmy"], Theirs: ["john", "franklin", "richard"] };
  for (const [at, [name, members]] of Object.entries(sides).entries()) {
    await dialog.getByLabel(`Group ${at + 1}`, { exact: true }).fill(name);
    await dialog.getByRole("button", { name: "Save" }).click();
    await expect(dialog.getByRole("alert")).toContainText(`“${name}” has no documents`);
    const list = dialog.getByRole("group", { name: `Members of group ${at + 1}` });
    for (const member of members) await list.getByRole("checkbox", { name: member }).check();
  }
  await expectAccessible(page);
  await dialog.getByRole("button", { name: "Save" }).click();

  const distances = await savedRows(page, /Save Distance between groups.*CSV/);
  // Carter gave only two addresses in the 1970s.
  expect(distances.map(({ period }) => period)).toEqual(["1840s", "1940s"]);
  await expect(page.getByRole("table", { name: /without each member/ })).toContainText("james");
  await page.getByText("Collocates", { exact: true }).click();
  await expect(page).toHaveURL(/=collocates/);
  await page.reload();
  await expect(page.getByRole("table", { name: /Collocates of/ })).toContainText("federal");
  await expectAccessible(page);
  await expectFitsPhone(page);

  await page.getByRole("link", { name: "Ours", exact: true }).click();
  await expect(page.getByRole("button", { name: "Only side: Ours" })).toBeVisible();
});

test("an axis and its map give what the terminal gives", async ({ page }) => {
  const view = { screen: "word", word: "power", view: "axes" };
  await openStudy(page, smallStudy(), view);
  const form = page.getByRole("form", { name: "Axis", exact: true });
  await form.getByLabel("From").fill("war, army");
  await form.getByLabel("To").fill("energy, oil");
  await form.getByRole("button", { name: "Draw" }).click();
  const expected = wordtide(
    "axis",
    smallStudy(),
    "power",
    "--axis",
    "war, army -> energy, oil",
    "--csv",
  );
  expect(await savedRows(page, /Save “power” from “war”.*CSV/)).toEqual(read(expected));

  await page.getByRole("combobox", { name: "Second axis" }).selectOption("past to future");
  await expect(page.getByRole("figure", { name: /and from “past”/ })).toBeVisible();
  await expect(page.getByRole("table", { name: /Emotions around/ })).toContainText("fear");
  await expectAccessible(page);
  await expectFitsPhone(page);
  await goTo(page, { ...view, low: "war", high: "zzzz" });
  await expect(page.getByText("No word of this pole has a vector: zzzz.")).toBeVisible();
});

test("new words are listed as in the terminal", async ({ page }) => {
  await openStudy(page, smallStudy(), { screen: "word" });
  await page.getByRole("link", { name: "Find new and lost words" }).click();
  await page.getByRole("combobox", { name: "When" }).selectOption("2000s");
  const table = page.getByRole("table", { name: "New words in the 2000s" });
  await expect(table).toContainText("iraq");
  const save = page.getByRole("button", { name: "Save New words in the 2000s as CSV" }).last();
  const expected = wordtide("new-words", smallStudy(), "--turn", "new", "--when", "2000s", "--csv");
  expect(read((await saved(page, save)).bytes)).toEqual(read(expected));
  await expectAccessible(page);
  await expectFitsPhone(page);
});
