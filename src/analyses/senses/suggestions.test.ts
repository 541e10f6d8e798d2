import { expect, test } from "vitest";
import { range } from "../../numeric/indices";
import { seededRandom } from "../../numeric/random";
import { direction } from "../../numeric/vectors";
import { Classifier } from "./classifier";
import { suggestSenses } from "./suggestions";

/** Uses scattered about the places that `centreOf` gives, as an encoder has read them. */
function readingOf(size, scatter, centreOf) {
  const random = seededRandom(1);
  const base = range(0, size);
  const encoded = base.map((use) =>
    direction([
      Float32Array.from(
        range(0, 12),
        (at) => (centreOf(use)[at] ?? 0) + scatter * (random() - 0.5),
      ),
    ]),
  );
  const middle = range(0, 12).map((at) => encoded.reduce((sum, one) => sum + one[at] / size, 0));
  const points = encoded.map((one) => direction([one.map((value, at) => value - middle[at])]));
  return {
    ...{ base, isEncoded: true, idOf: String, usesOf: (id) => [Number(id)] },
    ...{ encoded: (use) => encoded[use], point: (use) => points[use] },
  };
}

test("with an encoder, clusters are senses only if they lie far apart", async () => {
  const subject = (use) => (use % 2 ? 0.1 : -0.1);
  const sizes = async (centreOf) =>
    (await suggestSenses(readingOf(300, 0.05, centreOf))).map(({ suggested }) => suggested.length);
  expect(await sizes((use) => [1, 0, subject(use)])).toEqual([300]);
  expect(await sizes((use) => [1, Number(use < 100), subject(use)])).toEqual([200, 100]);
});

test("a rare suggested sense keeps its share of the uses that were not grouped", () => {
  const isRare = (use) => use % 10 === 0;
  const reading = readingOf(1500, 1, (use) => [1, Number(isRare(use))]);
  const senses = [false, true].map((rare, id) => ({
    id,
    suggested: range(0, 500)
      .filter((use) => isRare(use) === rare)
      .map(String),
  }));
  const classifier = new Classifier(reading, { senses, codes: [] });
  const share = range(500, 1500).filter((use) => classifier.senseOf(use).place === 1).length / 1000;
  expect(share).toBeGreaterThan(0.07);
  expect(share).toBeLessThan(0.13);
});
