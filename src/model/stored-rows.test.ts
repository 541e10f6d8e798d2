import { expect, test } from "vitest";
import { seededRandom } from "../numeric/random";
import { direction, dot } from "../numeric/vectors";
import { exactBytes, roundedBytes, rowsOf } from "./stored-rows";

const random = seededRandom(1);
const rows = Float32Array.from({ length: 5000 }, (_, at) =>
  at < 100 ? 0 : (random() - random()) * 10 ** (Math.floor(at / 100) % 7) * 1e-4,
);
const row = (matrix, at) => direction([matrix.subarray(at * 100, at * 100 + 100)]);

test("rounded rows take a quarter of the room, and keep their cosines", () => {
  const bytes = roundedBytes(rows, 100);
  expect(bytes.length).toBeLessThan(rows.byteLength * 0.27);
  const back = rowsOf(bytes);
  expect(back.subarray(0, 100)).toEqual(rows.subarray(0, 100));
  for (let at = 2; at < 50; at++)
    expect(dot(row(back, at), row(back, 1))).toBeCloseTo(dot(row(rows, at), row(rows, 1)), 2);
});

test("exact rows lose nothing, and are small if they were rounded before", () => {
  expect(rowsOf(exactBytes(rows, 100))).toEqual(rows);
  const rounded = roundedBytes(rows, 100);
  expect(exactBytes(rowsOf(rounded), 100)).toEqual(rounded);
});
