import {
  addressesOf,
  chooseFiles,
  expect,
  expectAccessible,
  expectFitsPhone,
  goTo,
  saved,
  test,
} from "./fixtures";

const upload = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

test("texts give a timeline, its tests and its emotions, with no training", async ({ page }) => {
  await page.goto("./");
  await chooseFiles(page, addressesOf(1920, 1930, 1940, 1950, 1960, 1970, 1980, 1990));
  await expect(page.getByRole("link", { name: /training/i }).last()).toBeVisible();
  await expect(page.locator(".waiting")).toHaveCount(0);
  await goTo(page, { screen: "epochs" });

  const figure = page.getByRole("figure", { name: "Timeline" });
  const flags = figure.getByRole("button", { name: /^\d{4}, / });
  const year = await flags.first().textContent();
  await flags.first().press("Enter");
  await expect(page.getByRole("heading", { name: `What changed in ${year}` })).toBeVisible();
  await expect(
    page
      .getByRole("table", { name: /Terms that fell/ })
      .getByRole("link")
      .first(),
  ).toHaveAttribute("href", /screen=word/);
  const svg = await saved(page, page.getByRole("button", { name: "Save Timeline as SVG" }));
  expect(svg.bytes.toString()).toContain(year);
  await expectAccessible(page);
  await expectFitsPhone(page);

  const found = await flags.count();
  await page.getByRole("slider", { name: "Epochs" }).press("ArrowRight");
  await expect(flags).toHaveCount(found + 1);
  await expect(page.getByText(/extra boundaries/)).toBeVisible();

  await page.getByRole("tab", { name: "Test a term" }).click();
  await page.getByLabel("Word or phrase").fill("Soviet Union");
  await page.getByLabel("Minus").fill("agriculture");
  await page.keyboard.press("Enter");
  const chart = page.getByRole("img", { name: /frequency of “Soviet Union” minus/ });
  const { width } = await chart.boundingBox();
  await chart.hover({ position: { x: 63, y: 100 } });
  await page.mouse.down();
  await chart.hover({ position: { x: width - 15, y: 100 } });
  await page.mouse.up();
  await expect(page.getByRole("row", { name: /Kendall 1920–1999 .* tends to rise/ })).toBeVisible();
  await page.reload();
  await expect(page.getByRole("row", { name: /Kendall 1920–1999 .* tends to rise/ })).toBeVisible();

  await page.getByRole("tab", { name: "Emotions" }).click();
  await expect(page.getByRole("row", { name: /^Sum of squares \d+%/ })).toBeVisible();
  await expect(
    page
      .getByRole("table", { name: /words behind/ })
      .getByRole("link", { name: "hope", exact: true }),
  ).toHaveCount(2);
  await expectAccessible(page);

  await page.getByText("Within five words of…").click();
  await page.getByLabel("Terms, with commas between").fill("nation*, war, peace, natoin");
  await page.keyboard.press("Enter");
  await expect(page.getByText(/Never used.*natoin/)).toBeVisible();
  await page.getByLabel("Second epoch or date").selectOption("1946");
  await expect(page).toHaveURL(/second=1946/);
  await page.reload();
  await expect(page.getByRole("figure", { name: /^Emotions in .* and 1946/ })).toContainText(
    "within five words",
  );

  await page.getByRole("textbox", { name: "From" }).fill("1935");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("button", { name: "All years" })).toBeVisible();
  await page.getByRole("button", { name: "Use as periods of a new model" }).click();
  await expect(page).toHaveURL(/screen=train/);
  await goTo(page, { screen: "corpus" });
  await expect(page.getByText("Documents from before 1935 are left out")).toBeVisible();
});

test("Google Books Ngram files stand in for texts", async ({ page }) => {
  const years = Array.from({ length: 30 }, (_, index) => 1990 + index);
  const line = (word, before, after) =>
    [word, ...years.map((year) => `${year},${(year < 2005 ? before : after) + (year % 3)},1`)].join(
      "\t",
    );
  const ngrams = upload("1-00000-of-00001", [line("fax", 90, 10), line("blog", 5, 70)].join("\n"));
  const totals = upload("totalcounts-1", years.map((year) => `${year},1000000,1,1`).join("\t"));

  await page.goto("./");
  await page.getByText(/Ngram/).click();
  await expect(page.getByText("There are no dated texts yet")).toBeVisible();
  await chooseFiles(page, [ngrams]);
  await expect(page.getByRole("alert")).toContainText("yearly totals");
  await chooseFiles(page, [ngrams, totals]);
  await expect(page.getByRole("button", { name: "2005, untested" })).toBeVisible();
  await page.reload();
  await expect(page.getByRole("table", { name: "Terms that rose in 2005" })).toContainText("blog");
});
