import { crc32 } from "node:zlib";
import { Reader, Uint8ArrayWriter, ZipReader } from "@zip.js/zip.js";
import { expect, test } from "vitest";
import { concatenate } from "../../corpus/read/sources/chunks";
import { listEntries, readEntry } from "./zip-directory";
import { ZipWriter } from "./zip-writer";

const contentOf = (entry) => new TextEncoder().encode("tide ".repeat(entry % 4));

/** A zip whose first entry stands at `start`, after zeros that take no memory. */
function zipOf(count, start, checksum) {
  const writer = new ZipWriter(checksum, start);
  const parts = Array.from({ length: count }, (_, entry) => [
    writer.header(`part/${entry}`, contentOf(entry)),
    contentOf(entry),
  ]);
  const bytes = concatenate([...parts.flat(), writer.end()]);
  const size = start + bytes.length;
  const read = async (at, length) =>
    Uint8Array.from({ length: Math.min(length, size - at) }, (_, i) => bytes[at + i - start] ?? 0);
  return { name: "", bytes, size, read };
}

test.each([
  ["a few entries", 4, 0],
  ["entries past 4 GB", 4, 2 ** 32 - 60],
  ["more entries than 16 bits can count", 66_000, 0],
])("a zip of %s is read by a zip library and by our own reader", async (_, count, start) => {
  const source = zipOf(count, start);
  const reader = Object.assign(new Reader(), { size: source.size, readUint8Array: source.read });
  const theirs = await new ZipReader(reader, { useWebWorkers: false }).getEntries();
  const ours = await listEntries(source);
  expect([theirs.length, ours.size]).toEqual([count, count]);
  for (const entry of [0, 1, count - 1]) {
    const bytes = await theirs[entry].getData(new Uint8ArrayWriter(), { checkSignature: true });
    expect(bytes).toEqual(contentOf(entry));
    expect(await readEntry(source, ours.get(`part/${entry}`))).toEqual(contentOf(entry));
  }
});

test("the platform's checksum gives the same file", () => {
  expect(zipOf(4, 0, crc32).bytes).toEqual(zipOf(4, 0).bytes);
});
