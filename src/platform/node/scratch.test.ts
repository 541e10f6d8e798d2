import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { lockFile } from "./file-lock";
import { PROCESS_TAG } from "./process-tag";
import { withScratch } from "./scratch";
import { testFolder } from "./test-folder";

const { pid } = spawnSync(process.execPath, ["--version"]);
const ENDED = PROCESS_TAG.replace(/\d+$/, pid);

test("removes what an ended process left, and nothing of a running one or another machine", async () => {
  const folder = testFolder();
  const kept = [`wordtide-${PROCESS_TAG}-a`, `wordtide-elsewhere-${pid}-a`, "wordtide-notes"];
  for (const name of [...kept, `wordtide-${ENDED}-a`]) mkdirSync(join(folder, name));
  await withScratch(folder, "wordtide-", async (path) => mkdirSync(path));
  expect(readdirSync(folder).sort()).toEqual(kept.sort());
});

test("a lock that an ended process left holds nobody up", async () => {
  const folder = testFolder();
  await lockFile(join(folder, "a.wordtide"));
  writeFileSync(join(folder, readdirSync(folder)[0]), ENDED);
  const unlock = await lockFile(join(folder, "a.wordtide"), () => expect.fail("It waited."));
  unlock();
  expect(readdirSync(folder)).toEqual([]);
});
