import { expect } from "@playwright/test";
import { FEW_ADDRESSES } from "./main-job";

const patiently = (ask) => expect.poll(ask, { timeout: 90_000 });

/**
 * From files to a word's neighbours, through a reload and every screen. It is for the browsers that
 * Playwright cannot drive, since it needs its own builds, and asks little of their drivers.
 */
export async function tour({ chooseFiles, evaluate, reload }) {
  const texts = (selector) =>
    evaluate(
      (selector) => [...document.querySelectorAll(selector)].map((one) => one.textContent),
      selector,
    );
  function click(text) {
    const controls = [...document.querySelectorAll("a, button:enabled")];
    const control = controls.find(({ textContent }) => textContent.trim() === text);
    control?.click();
    return control ? text : document.body.innerText;
  }
  const press = (text) => patiently(() => evaluate(click, text)).toBe(text);

  await patiently(() => texts("input[type=file]")).not.toEqual([]);
  await chooseFiles("input[type=file]", FEW_ADDRESSES);
  for (const text of ["Continue to training", "Start training", "Explore words"]) await press(text);

  await evaluate(() => history.pushState(null, "", `${location.search}&word=energy`));
  const neighbours = () => texts("table[aria-label='neighbours in each period'] a");
  await patiently(neighbours).toHaveLength(20);
  const before = await neighbours();
  // Firefox reports a font that a reload cuts short as an error.
  await patiently(() => evaluate(() => document.fonts.status)).toBe("loaded");
  await reload();
  await patiently(neighbours).toEqual(before);

  for (const screen of ["Texts", "Changes", "Epochs", "Dating", "Models", "Notes & sharing"]) {
    await press(screen);
    await patiently(() => texts("[aria-current=page]")).toEqual([screen]);
    await patiently(() => texts("h1, .waiting")).toHaveLength(1);
    expect(await texts("[role=alert]")).toEqual([]);
  }
}
