import { readFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import {
  addressesOf,
  expect,
  expectAccessible,
  expectFitsPhone,
  goTo,
  openStudy,
  saved,
  sharedStudy,
  smallStudy,
  test,
  wordtide,
} from "./fixtures";

// One page serves all the tests: opening the study costs more than most of them.
let page;
const errors = [];

test.beforeAll(async ({ browser }) => {
  page = await (await browser.newContext()).newPage();
  page.on("pageerror", (error) => errors.push(error.message));
  await openStudy(page, smallStudy());
});
test.afterEach(() => expect(errors).toEqual([]));
test.afterAll(() => page.context().close());

const show = (view) => goTo(page, { screen: "word", word: "energy", ...view });
const button = (name) => page.getByRole("button", { name, exact: true });
const heading = () => page.getByRole("heading", { level: 1 });
const map = () => page.getByRole("group", { name: "Trajectory" });
const pane = () => page.getByRole("complementary", { name: "Passages" });
const row = (table, period) =>
  page
    .getByRole("table", { name: table })
    .getByRole("row")
    .filter({
      has: page.getByRole("button", { name: `${period}: read passages` }),
    });
const figure = (name) => page.getByRole("figure", { name });
const csv = async (control) => parse((await saved(page, control)).bytes, { bom: true });

async function enter(label, text) {
  await page.getByRole("combobox", { name: label }).fill(text);
  await page.keyboard.press("Enter");
}

function overlappingLabels() {
  return map().evaluate((svg) => {
    const labels = [...svg.querySelectorAll("text")].map((text) => {
      // A font's box is taller than its letters.
      const { x, y, width, height } = text.getBBox();
      return { text, x, y: y + height * 0.15, width, height: height * 0.7 };
    });
    const meet = (a, b) =>
      a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
    return labels
      .filter((a, at) => labels.slice(0, at).some((b) => meet(a, b)))
      .map(({ text }) => text.textContent);
  });
}

test("search completes, forgives case and says why a word is missing", async () => {
  await goTo(page, { screen: "word" });
  await page.getByRole("combobox", { name: "Find a word" }).fill("ENERG");
  await expect(page.getByRole("option").first()).toHaveText("energy");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await expect(heading()).toHaveText("energy");

  await enter("Find a word", "enrgy");
  await expect(page.getByText("“enrgy” does not occur in the texts.")).toBeVisible();
  await expect(page.getByRole("note").getByRole("link", { name: "energy" })).toBeVisible();
  await enter("Find a word", "Gasohol");
  await expect(page.getByText(/“gasohol” has \d+ uses?, .* under the minimum/)).toBeVisible();
  await expect(page.locator(".passage mark").first()).toHaveText(/gasohol/i);
  await enter("Find a word", "<b>__proto__");
  await expect(page.getByText(/does not occur in the texts/)).toBeVisible();
});

test("the trajectory zooms, explains a neighbour and leads to it, and history works", async () => {
  await show();
  await expect(page.getByText(/keeps \d+% of the variation/)).toBeVisible();
  await expect(page.getByRole("group", { name: "Verdict" })).toBeVisible();
  await expect(page.getByRole("img", { name: /energy moved/ })).toHaveCount(0);
  expect(await map().getByRole("link").count()).toBeGreaterThan(20);
  expect(await overlappingLabels()).toEqual([]);
  const whole = await map().innerHTML();

  await button("Zoom in").click();
  await expect(page).toHaveURL(/zoom=1\.6/);
  expect(await overlappingLabels()).toEqual([]);
  const zoomed = await map().innerHTML();
  await page.keyboard.press("ArrowRight");
  expect(new Set([whole, zoomed, await map().innerHTML()]).size).toBe(3);
  await button("Show the whole map").click();
  expect(await map().innerHTML()).toBe(whole);
  await page.getByLabel("Smooth").uncheck();
  await expect(page.getByText(/period to period; under/)).toBeVisible();

  const neighbour = map().getByRole("link").first();
  const word = await neighbour.locator("text").first().textContent();
  await neighbour.hover();
  await expect(page.getByRole("tooltip")).toContainText("Close to “energy” in");
  await neighbour.click();
  await expect(heading()).toHaveText(word);
  await page.goBack();
  await expect(heading()).toHaveText("energy");
  await expect(page.getByLabel("Smooth")).not.toBeChecked();
  await page.goForward();
  await page.reload();
  await expect(heading()).toHaveText(word);
});

test("time plays and scrubs, and several words share the map", async () => {
  await show();
  const time = page.getByRole("slider", { name: "Time" });
  await button("Play").click();
  await expect(page).toHaveURL(/time=19\d0s/);
  await button("Pause").click();
  await time.press("Home");
  await expect(time).toHaveAttribute("aria-valuetext", "1840s");
  await expect(map().locator(".map-stop:not([data-faded])")).toHaveCount(1);
  await time.press("End");
  await expect(map().locator("[data-faded]")).toHaveCount(0);

  await enter("Add a word to the map", "War");
  await expect(figure("“energy” and “war” among their neighbours")).toBeVisible();
  expect(await overlappingLabels()).toEqual([]);
  await button("Remove war").click();
  await expect(map().locator(".map-path")).toHaveCount(1);
});

test("a point, a period and a neighbour open passages", async () => {
  await show();
  const stop = map().getByRole("button", { name: /energy in 1840s, 18 uses/ });
  await stop.press("Enter");
  await expect(pane().locator("mark")).toHaveText([/energy/i, /energy/i, /energy/i]);
  const first = pane().locator(".passage").first();
  await expect(first).toContainText(/184\d · 184\d_\w+\.txt/);
  const { length } = await first.textContent();
  await first.getByRole("button", { name: "More context" }).click();
  await expect.poll(async () => (await first.textContent()).length).toBeGreaterThan(2 * length);
  await button("More passages").last().click();
  await expect(pane().locator("mark")).toHaveCount(9);
  await page.keyboard.press("Escape");
  await expect(stop).toBeFocused();

  await button("1970s: read passages").click();
  await button("Later period").click();
  await expect(pane().getByRole("heading")).toHaveText("“energy” in the 1980s");
  const neighbour = row("neighbours in each period", "1980s").getByRole("link").first();
  const word = await neighbour.textContent();
  await neighbour.click();
  await expect(pane().getByRole("group")).toHaveCount(2);
  await expect(pane().getByRole("group").last().locator("mark").first()).toHaveText(
    new RegExp(word, "i"),
  );
  await expectAccessible(page);
  await neighbour.click();
  await expect(heading()).toHaveText(word);
});

test("neighbour tables show gaps, marks and filters, and look across time", async () => {
  const table = "neighbours in each period";
  await show({ word: "nuclear" });
  await expect(row(table, "1840s")).toHaveText(/1840sNot used/);
  await show({ word: "dollars" });
  await expect(heading()).toHaveText("dollars");
  const listed = await csv(button(`Save ${table} as CSV`));
  const [, , , repeated] = listed.find((a) => listed.some((b) => a !== b && a[3] && a[3] === b[3]));
  await page
    .getByRole("table", { name: table })
    .getByText(repeated, { exact: true })
    .first()
    .hover();
  await expect(page.locator("[data-lit]").nth(1)).toHaveText(repeated);
  const bars = new Set(listed.filter((cells) => cells[8] === "true").map(([period]) => period));
  await expect(page.locator("tr[data-stable]")).toHaveCount(bars.size);

  await show();
  await expect(row(table, "1840s")).toContainText("few 18");
  await expect(row(table, "1840s").locator("[data-departs]").first()).toBeVisible();
  await expect(row(table, "1940s").locator("[data-arrives]").first()).toBeVisible();
  await expect(page.locator("td [data-few]").first()).toBeVisible();
  await page.getByLabel("Hide words with under 20 uses").check();
  await page.getByLabel("Hide stop words").check();
  await expect(page.locator("td [data-few]")).toHaveCount(0);
  await expect(row(table, "1840s").getByRole("link")).toHaveCount(10);

  await page.getByLabel("Across all time").check();
  await expect(row("across all time", "2000s").getByRole("link").first()).toHaveText(/ \(\d+s\)$/);
  await page.getByLabel("Analogies").check();
  await page.getByLabel("What was like “energy” in").selectOption("1980s");
  await expect(row("analogies", "1980s").getByRole("link").first()).toHaveText("energy 1.00");
  await expect(row("analogies", "1840s").getByRole("link")).toHaveCount(10);
});

test("curves compare a word with its past and with others, and save", async () => {
  await show({ compare: "oil" });
  await enter("Compare with a word", "nuclear");
  await expect(
    figure(/to other words/)
      .getByRole("listitem")
      .nth(1),
  ).toHaveText("nuclear");
  const similarities = await csv(page.getByRole("button", { name: /to other words as CSV/ }));
  expect(similarities[1]).toEqual(["1840s", "", ""]);
  expect(Number(similarities[4][2])).toBeGreaterThan(-1);
  await page.getByRole("radio", { name: "2000s" }).check();
  await expect(figure("Similarity to “energy” of the 2000s")).toBeVisible();
  await page.getByLabel("Show epoch boundaries").check();
  await expect(page.getByText(/a new epoch begins|The timeline has none/).first()).toBeVisible();

  await figure(/Frequency of/)
    .locator(".chart circle")
    .nth(3)
    .click({ force: true, delay: 50 });
  await expect(pane().getByRole("heading")).toHaveText("“energy” in the 1980s");
  await button("Close passages").click();

  const save = (format) => saved(page, page.getByRole("button", { name: `as ${format}` }).first());
  const svg = (await save("SVG")).bytes.toString();
  expect(svg).toMatch(/>energy<\/text>.*variation/s);
  expect(svg).not.toMatch(/var\(|Zoom/);
  expect((await save("PNG")).bytes.readUInt32BE(16)).toBeGreaterThan(3000);
});

test("the concordance sorts, pages and saves, and collocates lead to passages", async () => {
  await show();
  await page.getByRole("tab", { name: "Every use" }).click();
  await button("Next page").click();
  await expect(page.getByText(/page 2 of 1\d/)).toBeVisible();
  await page.getByLabel("Period", { exact: true }).selectOption("1840s");
  await page.getByLabel("Sort by").selectOption("The words after");
  await expect(page.getByText("18 uses · page 1 of 1")).toBeVisible();
  const next = (await csv(button("Save every use as CSV")))
    .slice(1)
    .map((use) => /[a-z]+/i.exec(use[4])[0].toLowerCase());
  expect([next.length, next]).toEqual([18, next.toSorted()]);
  await page.getByRole("table", { name: "Concordance" }).getByRole("button").first().click();
  await expect(page.getByRole("dialog").locator("mark")).toHaveText("energy");
  await page.keyboard.press("Escape");

  await show({ word: "security", tab: "collocates" });
  await page.getByLabel("Just before").check();
  await row("collocates", "2000s")
    .getByRole("link", { name: /^social \d\d%/ })
    .click();
  await expect(pane().locator(".passage").first()).toContainText(/social security/i);
});

test("a concept is followed as one, with its vocabulary through time", async () => {
  await show({ word: "nation" });
  await button("Make a concept").click();
  await page.getByRole("textbox", { name: "Name" }).fill("The Nation");
  await enter(/^Add a word$/, "nations, country");
  await expect(page.getByRole("dialog").getByLabel("Remove country")).toBeVisible();
  // Typed, and not entered.
  await page.getByRole("combobox", { name: /^Add a word$/ }).fill("united states");
  await expect(page.getByRole("listbox")).toBeVisible();
  await page.keyboard.press("Tab");
  await button("Save").click();
  await expect(heading()).toHaveText("The Nation");
  await expect(page.getByText("A concept:")).toContainText("united states");
  await expect(figure(/Frequency of/).getByRole("listitem")).toContainText(["(all)", "nations"]);
  await page.getByLabel("Timeline").check();
  await expect(
    figure(/vocabulary around “The Nation”/)
      .locator(".chart circle")
      .first(),
  ).toBeVisible();
  await expectFitsPhone(page);
  await button("Edit the concept").click();
  await page.getByRole("textbox", { name: "Name" }).fill("Homeland");
  await button("Save").click();
  await expect(heading()).toHaveText("Homeland");
  await goTo(page, { screen: "word", concept: "The Nation" });
  await expect(heading()).toHaveText("Homeland");
  await button("Edit the concept").click();
  await button("Delete this concept").click();
  await button("Delete").click();
  await expect(heading()).toHaveText("Words");
});

test("a phrase has a whole page, in any years, which links and a reload keep", async () => {
  await show();
  await enter("Find a word", "Social Security");
  await expect(heading()).toHaveText("social security");
  await expect(page.getByText(/are inferred from the contexts/)).toBeVisible();
  await expect(row("neighbours in each period", "2000s")).toContainText("medicare");
  await expect(page.locator(".passage mark").last()).toHaveText(/social security/i);

  await button("Limit to part of the texts").click();
  await page.getByLabel("From year").fill("1985");
  await expectAccessible(page);
  await button("Use these").click();
  await expect(row("neighbours in each period", "1970s")).toHaveCount(0);
  await expect(figure(/Frequency of/)).toContainText("Only these texts count: from 1985");
  await map().getByRole("link").first().click();
  await page.reload();
  await expect(button("Only from 1985")).toBeVisible();
  await enter("Find a word", "Oregon");
  await expect(page.getByText(/“oregon” has \d+ uses, but none in this part/)).toBeVisible();
  await button("Use all the texts").click();
  await expect(map()).toBeVisible();
  await enter("Find a word", "article 5");
  await expect(page.getByText(/Numbers are not counted/)).toBeVisible();
});

test("phrases are listed by period, to follow or to join", async () => {
  await goTo(page, { screen: "word" });
  await page.getByRole("link", { name: "Find the phrases" }).click();
  await page.getByLabel("Period").selectOption("1980s");
  await page.getByLabel("Containing").fill("soviet");
  await expect(page).toHaveURL(/containing=soviet/);
  await page.reload();
  const first = page.getByRole("table", { name: "Phrases" }).getByRole("link").first();
  await expect(first).toHaveText("soviet union");
  await button("Join: soviet union").click();
  await expect(page.getByText(/The next model reads 1 phrase/)).toBeVisible();
  await expectAccessible(page);
  await first.click();
  await button("Join in the next model: soviet union").click();
  await expect(page.getByText("Joined in the next model")).toHaveCount(0);
});

test("a document that holds most uses is named, and can be left out", async () => {
  await show({ tab: "evidence" });
  const notice = page.getByRole("note").filter({ hasText: /uses of “energy” in the 1980s/ });
  await expect(notice).toContainText("1981");
  await expect(row("What it rests on", "1980s")).toContainText(/8\d%.*1981/);
  await expectFitsPhone(page);
  await page.emulateMedia({ colorScheme: "dark" });
  await expectAccessible(page);
  await notice.getByRole("button", { name: "Leave it out of a new model" }).click();
  await expect(page).toHaveURL(/screen=train/);
  await goTo(page, { screen: "corpus" });
  await expect(page.getByText("The next model leaves out 1 document")).toBeVisible();
});

test("a shared study keeps the trajectory, and says what needs the texts", async () => {
  await openStudy(page, sharedStudy(), { screen: "word", word: "energy" });
  await expect(page.getByText(/need the texts, which a shared study leaves out/)).toBeVisible();
  await map().getByRole("button").first().press("Enter");
  await expect(pane()).toContainText("This needs the texts");
});

test("the terminal lists neighbours, with a gap where a period lacks the word", () => {
  const rows = JSON.parse(wordtide("neighbours", smallStudy(), "Nuclear", "--json"));
  expect(rows.map(({ period }) => period)).toEqual(["1840s", "1940s", "1970s", "1980s", "2000s"]);
  expect(rows[0]).toEqual({ period: "1840s", count: 0, neighbours: [] });
  expect(rows[3].neighbours).toHaveLength(10);
  expect(rows[3].neighbours.map(({ word }) => word)).toContain("weapons");
});

test("the terminal lists a phrase's uses and neighbours", () => {
  const asked = [smallStudy(), "Social Security", "--from", "1970"];
  const lines = parse(wordtide("concordance", ...asked, "--csv"), { columns: true });
  for (const { document, start, match } of lines) {
    const text = readFileSync(
      addressesOf(1970, 1980, 2000).find((path) => path.endsWith(document)),
      "utf8",
    );
    expect([...text].slice(Number(start), Number(start) + match.length).join("")).toBe(match);
  }
  expect(JSON.parse(wordtide("concordance", ...asked, "--json"))).toHaveLength(lines.length);
  const rows = JSON.parse(wordtide("neighbours", ...asked, "--json"));
  expect(rows.reduce((sum, { count }) => sum + count, 0)).toBe(lines.length);
  expect(rows[4].neighbours.map(({ word }) => word)).toContain("medicare");
});
