import fc from "fast-check";
import { expect, test } from "vitest";
import { tableOf, textsOf } from "./text-table";

const maybe = (some) => fc.option(some, { nil: undefined });
const piece = fc.record({
  block: fc.constantFrom("a", "b"),
  ...{ from: fc.nat(), to: fc.nat(), paragraphs: fc.nat(), continues: fc.boolean() },
  ...{ offset: fc.maxSafeNat(), hash: fc.maxSafeNat() },
});
const text = fc.record({
  part: maybe(fc.constantFrom("row ", "text 3")),
  number: maybe(fc.integer({ min: 1 })),
  date: maybe(fc.constantFrom("", "1853")),
  mayBeLater: fc.boolean(),
  facets: maybe(fc.dictionary(fc.constantFrom("a", "b"), fc.constantFrom("x", "y"))),
  pieces: fc.array(piece, { minLength: 1, maxLength: 3 }),
});

test("texts come back from their table as they went in", () => {
  const same = (texts) => void expect([...textsOf(tableOf(texts))]).toEqual(texts);
  fc.assert(fc.property(fc.array(text), same), { seed: 1 });
});
