import { expect, it } from "vitest";
import { quickProducts } from "./quick-products";
import { seededRandom } from "./random";
import { products } from "./rows";

it.each([
  [1, 1, 1],
  [5, 13, 7],
  [70, 48, 150],
])("multiplies %i rows by %i of width %i", (rows, columns, width) => {
  const random = seededRandom(rows);
  const [a, b] = [rows, columns].map((count) => ({
    width,
    values: Float64Array.from({ length: count * width }, () => random() - 0.5),
  }));
  const [quick, plain] = [quickProducts(a, b), products(a, b)];
  expect(quick.width).toBe(columns);
  expect([...quick.values]).toEqual([...plain.values].map((value) => expect.closeTo(value, 5)));
});
