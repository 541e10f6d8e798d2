import { parse } from "csv-parse/sync";
import fc from "fast-check";
import { expect, test } from "vitest";
import { RowSplitter } from "./csv-rows";

function outcome(read) {
  try {
    return read();
  } catch {
    return "refused";
  }
}

test.each([
  ["loose", { relax_quotes: true, ltrim: true }],
  ["strict", {}],
  ["none", { quote: false }],
])("%s quoting gives csv-parse's rows, wherever the text is cut", (quoting, options) => {
  const piece = fc.string({ unit: fc.constantFrom(...'ab,,""\n\r é'), maxLength: 6 });
  const same = (pieces) => {
    const splitter = new RowSplitter(",", quoting);
    const ends = { relax_column_count: true, record_delimiter: ["\r\n", "\n", "\r"] };
    expect(outcome(() => [...pieces, undefined].flatMap((one) => splitter.take(one)))).toEqual(
      outcome(() => parse(pieces.join(""), { ...ends, ...options })),
    );
  };
  fc.assert(fc.property(fc.array(piece, { maxLength: 5 }), same), { seed: 1, numRuns: 2000 });
});
