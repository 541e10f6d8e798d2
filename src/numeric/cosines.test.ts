import { expect, test } from "vitest";
import { cosinesWith } from "./cosines";
import { seededRandom } from "./random";
import { direction, dot } from "./vectors";

test.each([2, 8, 103])(
  "cosines with rows of %i bytes or floats are those of brute force",
  (width) => {
    const random = seededRandom(width);
    const bytes = Int8Array.from({ length: 300 * width }, (_, at) =>
      at < width ? 0 : random() * 254 - 127,
    );
    const rowAt = (row) => Float32Array.from(bytes.subarray(row * width, (row + 1) * width));
    const unit = direction([rowAt(1)]);
    for (const rows of [bytes, Float32Array.from(bytes)]) {
      const cosines = cosinesWith(unit, rows);
      expect([cosines.length, cosines[0]]).toEqual([300, 0]);
      for (let row = 1; row < 300; row++)
        expect(cosines[row]).toBeCloseTo(dot(unit, direction([rowAt(row)])), 5);
    }
  },
);
