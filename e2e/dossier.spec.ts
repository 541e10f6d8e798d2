import { copyFileSync } from "node:fs";
import { strFromU8, unzipSync } from "fflate";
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

test("what is pinned outlasts a reload, saves as HTML and docx, and its commands run", async ({
  page,
}, info) => {
  const button = (name) => page.getByRole("button", { name });
  async function pin(name, note) {
    await button(name).first().click();
    await page.getByLabel("Your note").pressSequentially(note);
    await page.getByRole("dialog").getByRole("button", { name: "Pin" }).click();
    await expect(page.getByRole("dialog")).toBeHidden();
  }
  await openStudy(page, smallStudy(), { screen: "word", word: "energy" });
  await button("Star energy").click();
  await pin("Pin this verdict", "<b>Oil</b>");
  await pin(/^Pin “energy”/, "The map");
  await pin("Pin neighbours in each period", "By decade");
  await goTo(page, { screen: "changes", kind: "all" });
  // In the list, r and w mark a row.
  await pin("Pin this quotation", "worth reading");
  await expect(page.getByText(/you marked/)).toBeHidden();
  await pin("Pin Changes", "The top");

  await goTo(page, { screen: "study" });
  await button("Check their robustness").click();
  await expect(page.getByRole("table", { name: /Robustness/ })).toContainText(
    /energy.*of 5.*of 2.*of 10/,
  );
  await pin("Pin Robustness", "It holds");
  await page.getByLabel("Where the texts came from").fill("From the <i>Record</i>");
  await expect(page.getByText(/^From the <i>Record<\/i>\. The corpus/)).toBeVisible();
  await page.reload();
  const pins = page.getByRole("list", { name: "Pinned" }).getByRole("listitem");
  await expect(pins).toHaveCount(6);
  await button(/^Move up/)
    .nth(1)
    .click();
  await expect(pins.first()).toContainText("The map");
  await expectAccessible(page);
  await expectFitsPhone(page);

  const docx = unzipSync((await saved(page, button("Save for Word"))).bytes);
  expect(strFromU8(docx["word/document.xml"])).toContain("worth reading");
  expect(Object.keys(docx).filter((name) => name.endsWith(".png"))).toHaveLength(1);
  const html = (await saved(page, button("Save as HTML"))).bytes.toString();
  const backup = info.outputPath("study.wordtide");
  copyFileSync((await saved(page, button("Save a backup"))).path, backup);

  const reader = await page.context().newPage();
  await reader.setContent(html);
  await expect(reader.getByText("<b>Oil</b>")).toBeVisible();
  expect(await reader.getByRole("img").evaluate((image) => image.naturalWidth)).toBeGreaterThan(
    3000,
  );
  // Drawn as wide as the window, its labels would be too small to read on a page.
  expect(Number(await reader.getByRole("img").getAttribute("width"))).toBeLessThan(800);
  await expect(reader.getByText(/repeated on 5 other random samples/)).toBeVisible();
  const command = await reader.getByText(/--word energy/).innerText();
  const [header, row] = wordtide(...command.split(" ").slice(1).with(1, backup))
    .split("\n")
    .map((line) => line.split(","));
  expect(html).toContain(`moved by ${Number(row[header.indexOf("size")]).toFixed(2)}`);
});
