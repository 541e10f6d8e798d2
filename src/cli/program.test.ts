import { expect, test, vi } from "vitest";
import { reserveOutput } from "../platform/node/output-file";
import { withStudy } from "../platform/node/studies";
import { runProgram } from "./program";

async function run(...args) {
  let printed = "";
  for (const stream of [process.stdout, process.stderr])
    vi.spyOn(stream, "write").mockImplementation((text) => Boolean((printed += text)));
  const status = await runProgram(args, { reserveOutput, withStudy });
  vi.restoreAllMocks();
  return { status, printed };
}

test.each([
  [["--help"], 0, "neighbours"],
  [["trian", "texts", "--out", "a"], 2, "unknown command 'trian'"],
  [["--prot", "80"], 2, "unknown option '--prot'"],
  [["--port", "eighty"], 2, "whole number from 0 to 65535"],
  [["share", "a.wordtide"], 2, "--out"],
  [
    ["share", "missing.wordtide", "--out", "b.wordtide"],
    1,
    "missing.wordtide: there is no such file",
  ],
  [["share", "package.json", "--out", "b.wordtide"], 1, "package.json is not a Wordtide study"],
  [["share", "src", "--out", "b.wordtide"], 1, "src is a folder"],
])("wordtide %j ends with status %i", async (args, status, message) => {
  expect(await run(...args)).toEqual({ status, printed: expect.stringContaining(message) });
});
