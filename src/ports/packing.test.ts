import fc from "fast-check";
import { expect, test } from "vitest";
import { keyOf } from "./keys";
import { memoryStore } from "./memory-store";
import { pack, packing, unpack } from "./packing";
import { bytesOf } from "./store";

const SEEDED = { seed: 1, numRuns: 60 };
const ids = fc.array(fc.oneof(fc.nat(300), fc.constantFrom(0xfffe, 0xffff, 0x10000, 0xffffffff)));

test.each([
  ["chunk", ids.map((values) => bytesOf(Uint32Array.from(values)))],
  ["layout", fc.uint8Array({ maxLength: 5000, size: "max" })],
  ["index", fc.uint8Array()],
])("a %s comes back as it was, in a buffer of its own", (kind, parts) =>
  fc.assert(
    fc.asyncProperty(parts, async (bytes) => {
      const store = packing(memoryStore());
      await store.put(keyOf(kind, "a", 1), bytes);
      const back = await store.get(keyOf(kind, "a", 1));
      expect(new Uint8Array(back.buffer)).toEqual(bytes);
    }),
    SEEDED,
  ),
);

test("a long part shrinks, and one that was never packed is read as it is", async () => {
  const text = new TextEncoder().encode("the tide turns ".repeat(200_000));
  const packed = await pack(keyOf("text", "a", "b"), text);
  expect(packed.length).toBeLessThan(2000);
  expect(Buffer.compare(await unpack(packed), text)).toBe(0);
  expect(await unpack(text)).toBe(text);
});
