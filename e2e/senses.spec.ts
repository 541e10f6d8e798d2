import {
  chooseFiles,
  expect,
  expectAccessible,
  expectFitsPhone,
  openStudy,
  saved,
  smallStudy,
  test,
  wordtide,
} from "./fixtures";

test("senses are named and coded by keyboard, kept, and checked by a second coder", async ({
  page,
}) => {
  const button = (name) => page.getByRole("button", { name, exact: true });
  await openStudy(page, smallStudy(), { screen: "word", word: "power" });
  await page.getByRole("link", { name: "Senses", exact: true }).click();
  await expect(page.getByRole("figure", { name: "Suggested senses of “power”" })).toBeVisible();
  await button("Start from my own senses").click();
  const name = page.getByRole("dialog").getByRole("textbox", { name: "Name" });
  await expect(name).toBeFocused();
  await page.keyboard.type("might\n");
  await button("Code passages").click();
  await expect(page.getByRole("region", { name: "Coding" })).toBeFocused();
  await page.keyboard.press("n");
  await expect(name).toBeFocused();
  await page.keyboard.type("electricity\n");
  await expect(button("2 electricity")).toBeVisible();
  await expect(page.getByRole("dialog")).toHaveCount(0);

  const passage = page.locator(".coded-passage");
  async function press(key) {
    const use = await passage.getAttribute("data-use");
    await page.keyboard.press(key);
    await expect(passage).not.toHaveAttribute("data-use", use);
    return use;
  }
  const { length } = await passage.textContent();
  await page.keyboard.press("m");
  await expect.poll(async () => (await passage.textContent()).length).toBeGreaterThan(2 * length);
  for (const key of "1211211") await press(key);
  const last = await press("0");
  await press("z");
  await expect(passage).toHaveAttribute("data-use", last);
  await page.reload();
  await expect(
    page.getByText("You have coded 4 uses to teach it, and 3 of the random sample."),
  ).toBeVisible();
  await expectAccessible(page);
  await expectFitsPhone(page);

  const blind = await saved(page, button("Save a blind sample"));
  const senses = page.url();
  await page.goto("./");
  await page.getByRole("link", { name: "Code a colleague's sample" }).click();
  await expect(page.getByRole("heading", { name: "Code a colleague's sample" })).toBeVisible();
  await chooseFiles(page, { name: blind.name, mimeType: "text/csv", buffer: blind.bytes });
  await expect(page.getByText("0 of 100 coded")).toBeVisible();
  await page.keyboard.type("2".repeat(100));
  await page.reload();
  const codes = await saved(page, button("Save the codes"));

  await page.goto(senses);
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    button("Open their codes").click(),
  ]);
  await chooser.setFiles({ name: codes.name, mimeType: "text/csv", buffer: codes.bytes });
  await expect(
    page.getByText(/over 3 uses that you both coded.*2 disagreements to settle/),
  ).toBeVisible();
  await button("Keep mine: might").first().click();
  await expect(page.getByText(/1 disagreement to settle/)).toBeVisible();

  await page.getByRole("link", { name: "might", exact: true }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("power#might");
  await expect(page.getByRole("group", { name: "Trajectory" })).toBeVisible();
});

test("the terminal gives each sense's shares", () => {
  const { senses } = JSON.parse(wordtide("senses", smallStudy(), "power", "--json"));
  expect(senses[0].shares.map(({ period }) => period)).toEqual([
    "1840s",
    "1940s",
    "1970s",
    "1980s",
    "2000s",
  ]);
  expect(senses.reduce((sum, { shares }) => sum + shares[0].share, 0)).toBeCloseTo(1);
});

test("SCAN is one choice away, stays in the address, and its senses have pages", async ({
  page,
}) => {
  await openStudy(page, smallStudy(), { screen: "word", word: "government", view: "senses" });
  await page.getByText("SCAN", { exact: true }).click();
  const caption = page.getByText("The groups are by SCAN (Frermann and Lapata, 2016).");
  await expect(caption).toBeVisible();
  await page.reload();
  await page.getByRole("link", { name: "Group 1", exact: true }).click();
  await page.getByRole("link", { name: "senses of “government”" }).click();
  await expect(caption).toBeVisible();
});
