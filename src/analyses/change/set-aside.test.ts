import { expect, it } from "vitest";
import { range } from "../../numeric/indices";
import { REACH } from "../contexts/sample";
import { SetAside } from "./set-aside";

it("finds an idiom whose telling word is three places off", () => {
  const [of, the, world, count] = [0, 1, 2, 40];
  // No other word comes twice, and half of the later uses go on with the idiom.
  const words = Uint16Array.from(range(3, 3 + count * 2 * REACH));
  for (const use of range(30, count)) words.set([of, the, world], (2 * use + 1) * REACH);
  const rates = new Float32Array(words.length + 3).fill(1e-4).fill(0.04, of, the + 1);
  const units = range(0, count);
  const sample = { words, marks: new Uint8Array(count), units, cells: units.map(() => 0) };
  const aside = new SetAside(sample, Int32Array.from(units), { rates, cues: [1, 1] }, [true]);
  aside.find([range(0, 20), range(20, count)]);
  expect(aside.phrases).toEqual([{ before: [], after: [of, the, world], uses: range(30, count) }]);
});
