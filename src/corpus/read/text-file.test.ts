import { gzipSync } from "fflate";
import { expect, test } from "vitest";
import { readTextFile } from "./text-file";

const read = (path, bytes, encoding = undefined) =>
  readTextFile({ path, data: new Blob([bytes]) }, encoding);

test("reads a text however it was saved", async () => {
  const text = "Café\nsociety";
  expect(await read("a.txt.gz", gzipSync(Buffer.from(text)))).toBe(text);
  expect(await read("a.txt", Buffer.from("\ufeffCafé\r\nsociety", "utf16le"))).toBe(text);
  expect(await read("a.txt", Buffer.from(text, "latin1"), "windows-1252")).toBe(text);
});

test("names the file and the fault", async () => {
  await expect(read("a.txt", Buffer.from("Café au lait", "latin1"))).rejects.toThrow(
    /a\.txt.*UTF-8/,
  );
  await expect(read("a.txt", "")).rejects.toThrow(/a\.txt.*empty/);
  await expect(read("a.txt", "many words ".repeat(2e6))).rejects.toThrow(/16 MB/);
});
