import { chmodSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { reserveOutput, writeOutput } from "./output-file";
import { testFolder } from "./test-folder";

test("replaces a file only when forced", async () => {
  const path = join(testFolder(), "new", "out.txt");
  await writeOutput(path, ["fir", "st"]);
  await expect(writeOutput(path, "second")).rejects.toThrow("--force");
  expect(readFileSync(path, "utf8")).toBe("first");
  await writeOutput(path, "second", true);
  expect(readFileSync(path, "utf8")).toBe("second");
});

test("a failure half-way leaves the old file, and nothing else", async () => {
  const folder = testFolder();
  const path = join(folder, "out.txt");
  await writeOutput(path, "old");
  function* failing() {
    yield "half";
    throw new Error("no more");
  }
  await expect(writeOutput(path, failing(), true)).rejects.toThrow("no more");
  expect(readFileSync(path, "utf8")).toBe("old");
  expect(readdirSync(folder)).toEqual(["out.txt"]);
});

test("keeps a file that appeared during the work", async () => {
  const path = join(testFolder(), "out.txt");
  async function* overtaken() {
    await writeOutput(path, "theirs");
    yield "ours";
  }
  await expect(writeOutput(path, overtaken())).rejects.toThrow("already exists");
  expect(readFileSync(path, "utf8")).toBe("theirs");
});

test("refuses a folder, or a path through a file, before any work", async () => {
  const folder = testFolder();
  await writeOutput(join(folder, "file"), "");
  await expect(reserveOutput(folder, true)).rejects.toThrow("is not a file");
  await expect(reserveOutput(join(folder, "file", "out"))).rejects.toThrow("is not a folder");
});

test("a replaced file stays private, and a link to it stays a link", async () => {
  const folder = testFolder();
  const [path, link] = [join(folder, "out.txt"), join(folder, "link.txt")];
  await writeOutput(path, "old");
  chmodSync(path, 0o600);
  symlinkSync(path, link);
  await writeOutput(link, "new", true);
  expect(readFileSync(path, "utf8")).toBe("new");
  expect(statSync(path).mode & 0o777).toBe(0o600);
});
