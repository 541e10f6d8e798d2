import { expect, test } from "vitest";
import { dateExtents } from "./timeline-layout";

const extents = (...years) =>
  dateExtents({ dates: years.map((year) => ({ from: year, to: year })), coarse: false });

test("sampled years fill the axis, and only a long gap stays open", () => {
  expect(extents(1900, 1904, 1908, 1911).flat()).toEqual([
    1900, 1904, 1904, 1908, 1908, 1911, 1911, 1915,
  ]);
  expect(extents(1900, 1901, 1902, 1903, 1904, 1950).slice(-2)).toEqual([
    [1904, 1905],
    [1950, 1951],
  ]);
});
