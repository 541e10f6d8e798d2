import { createHash } from "node:crypto";
import { Uint8ArrayReader, Uint8ArrayWriter, ZipWriter } from "@zip.js/zip.js";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { expect, test } from "vitest";
import { memoryStore } from "../../ports/memory-store";
import { packing } from "../../ports/packing";
import { memoryStudy } from "../memory-study";
import { storeInPlace } from "./in-place";
import { blobSource, openArchive, readArchive } from "./read";

async function savedStudy() {
  const { study, archive, notebook } = memoryStudy();
  await study.store.put("sources/a", strToU8("some text"));
  await study.store.put("results/ngrams/empty", new Uint8Array());
  await notebook.annotate("__proto__", { text: "a note" });
  const bytes = new Uint8Array(await (await archive.blob({})).arrayBuffer());
  return { study, bytes, entries: unzipSync(bytes) };
}

const read = (bytes, store = memoryStore()) =>
  readArchive(blobSource("mine.wordtide", new Blob([bytes])), store);
const sum = (bytes) => createHash("sha256").update(bytes).digest("hex");

test("a study comes back whole, and saves again to the same bytes", async () => {
  const { study, bytes } = await savedStudy();
  const store = memoryStore();
  const manifest = await read(bytes, store);
  expect(manifest).toEqual(study.manifest);
  const again = await memoryStudy({ store, manifest }).archive.blob({});
  expect(new Uint8Array(await again.arrayBuffer())).toEqual(bytes);
});

test("it is a plain zip, with checksums as sha256sum writes them", async () => {
  const { SHA256SUMS, ...parts } = (await savedStudy()).entries;
  expect(Object.keys(parts)).toEqual(["wordtide.json", "results/ngrams/empty", "sources/a"]);
  const lines = Object.entries(parts).map(([name, bytes]) => `${sum(bytes)}  ${name}\n`);
  expect(strFromU8(SHA256SUMS)).toBe(lines.join(""));
});

test("it opens after another program has compressed it", async () => {
  const { study, entries } = await savedStudy();
  expect(await read(zipSync({ ...entries, ".DS_Store": strToU8("") }))).toEqual(study.manifest);
});

test("it opens in the form that files over 4 GB have", async () => {
  const { study, entries } = await savedStudy();
  const zip = new ZipWriter(new Uint8ArrayWriter(), { zip64: true, level: 0 });
  for (const [name, bytes] of Object.entries(entries))
    await zip.add(name, new Uint8ArrayReader(bytes));
  expect(await read(await zip.close())).toEqual(study.manifest);
});

test("in place, only what is wanted is read and checked, and changes go elsewhere", async () => {
  const { entries } = await savedStudy();
  const spoilt = zipSync({ ...entries, "results/ngrams/empty": strToU8("spoilt") });
  const source = blobSource("mine.wordtide", new Blob([spoilt]));
  const changes = memoryStore();
  const store = packing(storeInPlace(source, (await openArchive(source)).parts, changes));
  expect(strFromU8(await store.get("sources/a"))).toBe("some text");
  await expect(store.get("results/ngrams/empty")).rejects.toThrow("mine.wordtide is damaged");
  expect(await changes.list("")).toEqual([]);

  await store.put("sources/a", strToU8("other text"));
  await store.put("sources/b", strToU8("more"));
  await store.remove("results/");
  expect(strFromU8(await store.get("sources/a"))).toBe("other text");
  expect((await store.list("")).map(({ key }) => key)).toEqual(["sources/a", "sources/b"]);
  await store.remove("sources/a");
  expect(await store.has("sources/a")).toBe(false);
});

const without = (entries, name) =>
  Object.fromEntries(Object.entries(entries).filter(([other]) => other !== name));

test.each([
  ["is empty", () => new Uint8Array(), "is not a Wordtide study"],
  ["is text", () => strToU8("1840s ".repeat(50)), "is not a Wordtide study"],
  ["is another zip", () => zipSync({ "1840.txt": strToU8("a") }), "is not a Wordtide study"],
  ["is cut short", ({ bytes }) => bytes.slice(0, -200), "cut short"],
  [
    "lacks a part",
    ({ entries }) => zipSync(without(entries, "sources/a")),
    '"sources/a" is missing',
  ],
  [
    "has a changed part",
    ({ entries }) => zipSync({ ...entries, "sources/a": strToU8("some test") }),
    '"sources/a" does not match its checksum',
  ],
  [
    "has a part too many",
    ({ entries }) => zipSync({ ...entries, "sources/b": strToU8("b") }),
    '"sources/b" has no checksum',
  ],
  [
    "names a part outside the study",
    ({ entries }) => {
      const list = `${strFromU8(entries.SHA256SUMS)}${sum("")}  models/../../a\n`;
      return zipSync({ ...entries, SHA256SUMS: strToU8(list) });
    },
    "garbled",
  ],
  [
    "is newer",
    () => zipSync({ "wordtide.json": strToU8('{"version": 99}') }),
    "newer Wordtide (format 99",
  ],
])("a file that %s is refused by name, and makes no study", async (_, spoil, reason) => {
  const store = memoryStore();
  const error = await read(spoil(await savedStudy()), store).catch((error) => error);
  expect(error.name).toBe("InputError");
  expect(error.message).toMatch(/^mine\.wordtide /);
  expect(error.message).toContain(reason);
  expect(await store.readManifest()).toBeUndefined();
});

test("no changed byte goes unnoticed into a study", async () => {
  const { study, bytes } = await savedStudy();
  for (let position = 0; position < bytes.length; position += 13) {
    const store = memoryStore();
    const outcome = await read(bytes.with(position, bytes[position] ^ 0x21), store).catch(
      (error) => error,
    );
    if (outcome.name === "InputError") continue;
    expect(outcome).toEqual(study.manifest);
    expect(strFromU8(await packing(store).get("sources/a"))).toBe("some text");
  }
});
