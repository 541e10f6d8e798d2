import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { root } from "../scripts/bundle.js";
import { entriesOf } from "../src/study/archive/test-entries";
import { addressesOf, wordtide } from "./small-study";

const WORDTIDE = [join(root, "scripts", "run.js"), join(root, "src", "cli", "main.ts")];
const TRAIN = [
  "train",
  ...addressesOf(1900, 1970),
  "--dim",
  "16",
  "--threads",
  "2",
  "--backend",
  "wasm",
];
const output = (name) => test.info().outputPath(name);

async function vectorsOf(study) {
  const entries = await entriesOf(new Blob([readFileSync(study)]));
  const vectors = entries.filter(([name]) => /\/vectors-/.test(name));
  expect(vectors).toHaveLength(2);
  return Buffer.concat(vectors.map(([, bytes]) => bytes)).toString("base64");
}

/** Starts a run whose launcher greets, and notes its workers. Settles once it has a checkpoint. */
async function launch(out) {
  writeFileSync(output("launch.sh"), `echo Welcome; echo $$ >> '${output("pids")}'; exec "$@"`);
  const args = [...TRAIN, "--out", out, "--launch", `sh '${output("launch.sh")}'`];
  const command = spawn(process.execPath, [...WORDTIDE, ...args]);
  const run = { command, args, notices: "", ended: once(command, "close") };
  command.stderr.on("data", (text) => (run.notices += text));
  const manifest = join(`${out}.work`, "manifest.json");
  const hasCheckpoint = () =>
    existsSync(manifest) && readFileSync(manifest, "utf8").includes('"history":[{');
  await expect.poll(hasCheckpoint, { intervals: [10], timeout: 90_000 }).toBe(true);
  return run;
}

test("launched workers give the vectors of threads, even if one is killed or the whole run", async () => {
  wordtide(...TRAIN, "--out", output("local"));
  const local = await vectorsOf(output("local"));

  const first = await launch(output("a"));
  process.kill(Number.parseInt(readFileSync(output("pids"), "utf8")), "SIGKILL");
  expect(await first.ended).toEqual([0, null]);
  expect(first.notices).toMatch(/ended with SIGKILL\. Going on from the last checkpoint/);
  expect((await vectorsOf(output("a"))) === local).toBe(true);

  const second = await launch(output("b"));
  second.command.kill("SIGKILL");
  await second.ended;
  expect(() => wordtide(...second.args, "--seed", "2")).toThrow("holds other work");
  wordtide(...second.args);
  expect((await vectorsOf(output("b"))) === local).toBe(true);
  expect(readdirSync(output("")).sort()).toEqual(["a", "b", "launch.sh", "local", "pids"]);
});

test("a launcher that fails is named, and leaves nothing", () => {
  expect(() => wordtide(...TRAIN, "--out", output("a"), "--launch", "false")).toThrow(
    'wordtide: A background worker stopped: "false" ended with status 1.',
  );
  expect(readdirSync(output(""))).toEqual([]);
});
