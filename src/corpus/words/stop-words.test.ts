import { expect, test } from "vitest";
import { stopWordsFor } from "./stop-words";

test("English has both pronouns, in any case, and no content word", async () => {
  const stop = await stopWordsFor("the of and to in a that we for be is energy".split(" "));
  expect(stop.language).toBe("eng");
  expect(["he", "She", "not", "energy"].map(stop.has)).toEqual([true, true, true, false]);
});

test("the list follows the corpus's language", async () => {
  const stop = await stopWordsFor("och att i det en han som på hon med jag till är".split(" "));
  expect(stop.language).toBe("swe");
  expect(stop.has("the")).toBe(false);
});

test("the commonest words stand in where no list fits", async () => {
  const stop = await stopWordsFor(Array.from({ length: 200 }, (_, rank) => `w${rank}`));
  expect(stop.language).toBeUndefined();
  expect([stop.has("w0"), stop.has("w150")]).toEqual([true, false]);
});
