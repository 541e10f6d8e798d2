import fc from "fast-check";
import { expect, test } from "vitest";
import { stringOf, utf8 } from "./characters";
import { Interner, PADDING } from "./interner";
import { alphabetical, inOrder, search, union } from "./sorted-words";

function sorted(words) {
  const interner = new Interner();
  for (const word of words) {
    const bytes = utf8(word + " ".repeat(PADDING));
    interner.intern(new DataView(bytes.buffer), 0, bytes.length - PADDING);
  }
  return inOrder(interner.packed(), alphabetical(interner.packed()));
}

const listed = ({ bytes, offsets }) =>
  Array.from(offsets.subarray(1), (end, at) => stringOf(bytes, offsets[at], end));

test("lists are sorted, joined and searched by their bytes", () => {
  const word = fc.string({ unit: fc.constantFrom("a", "b", "é", "潮", "aaaa"), minLength: 1 });
  const lists = fc.array(fc.array(word, { maxLength: 60, size: "max" }), { maxLength: 4 });
  fc.assert(
    fc.property(lists, word, (lists, sought) => {
      const shares = lists.map(sorted);
      const { all, places } = union(shares);
      const expected = [...new Set(lists.flat())].sort();
      expect(listed(all)).toEqual(expected);
      shares.forEach((share, at) =>
        expect(Array.from(places[at], (place) => expected[place])).toEqual(listed(share)),
      );
      const before = expected.filter((other) => other < sought).length;
      expect(search(all, utf8(sought))).toBe(expected.includes(sought) ? before : ~before);
    }),
  );
});
