import { execFile, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import {
  copyFileSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "@playwright/test";
import { unzipSync } from "fflate";
import { root } from "../scripts/bundle.js";
import { addressesOf, smallStudy } from "./small-study";

const WORDTIDE = [join(root, "scripts", "run.js"), join(root, "src", "cli", "main.ts")];

test("a killed command leaves no texts behind", async () => {
  const folder = test.info().outputPath("temporary");
  mkdirSync(folder);
  const train = ["train", ...addressesOf(1900, 1910), "--passes", "100", "--threads", "1"];
  const command = spawn(process.execPath, [...WORDTIDE, ...train, "--out", join(folder, "a")], {
    env: { ...process.env, TMPDIR: folder },
    detached: true,
  });
  for await (const text of command.stderr) if (String(text).includes("Expect about")) break;
  expect(readdirSync(folder, { recursive: true }).length).toBeGreaterThan(2);
  process.kill(-command.pid, "SIGKILL");
  await once(command, "exit");
  await expect.poll(() => readdirSync(folder)).toEqual([]);
});

test("output that the disk cuts short is a failure", () => {
  // The file is so near the limit on its size that a write takes only part, as on a full disk.
  const [path, limit] = [test.info().outputPath("out.csv"), 2 ** 23];
  writeFileSync(path, Buffer.alloc(limit - 20));
  const command = [...WORDTIDE, "neighbours", smallStudy(), "energy", "--csv"];
  const { status, stderr } = spawnSync(
    "sh",
    ["-c", `ulimit -f ${limit / 512}; exec "$@"`, "sh", process.execPath, ...command],
    { stdio: ["ignore", openSync(path, "a"), "pipe"], encoding: "utf8" },
  );
  expect(readFileSync(path)).toHaveLength(limit);
  expect({ status, stderr }).toEqual({ status: 1, stderr: expect.stringContaining("larger than") });
});

test("two commands that add to one study both leave their work in it", async () => {
  const study = test.info().outputPath("a.wordtide");
  copyFileSync(smallStudy(), study);
  const vectors = test.info().outputPath("1850s.txt");
  writeFileSync(vectors, "2 2\nsea 1 0\nland 0 1\n");
  const add = (name) =>
    promisify(execFile)(process.execPath, [
      ...WORDTIDE,
      ...["import", vectors, "--name", name, "--into", study, "--out", study, "--force"],
    ]);
  await Promise.all([add("first"), add("second")]);
  const parts = unzipSync(readFileSync(study), { filter: ({ name }) => name.endsWith(".json") });
  expect(String(Buffer.concat(Object.values(parts)))).toMatch(
    /"first".*"second"|"second".*"first"/s,
  );
  expect(readdirSync(test.info().outputDir).sort()).toEqual(["1850s.txt", "a.wordtide"]);
});
