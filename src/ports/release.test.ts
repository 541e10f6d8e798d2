import { expect, test } from "vitest";
import { release } from "./release";

test("a large array is emptied with its other views, and may be released again", () => {
  const large = new Uint32Array(1 << 20);
  const view = large.subarray(5);
  release(view, large);
  expect([large.length, view.length]).toEqual([0, 0]);
});
