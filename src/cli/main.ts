#!/usr/bin/env node
import { appFolder } from "../platform/node/app-folder";
import { reserveOutput, writeOutput } from "../platform/node/output-file";
import { readDisk } from "../platform/node/read-disk";
import { saveStudy, withStudy } from "../platform/node/studies";
import { reportFailure } from "./failure";
import type { Machine } from "./machine";
import { printNotice } from "./output";
import { runProgram } from "./program";

// A reader such as `head` may stop listening early, which is no fault.
process.stdout.on("error", (error: NodeJS.ErrnoException) =>
  process.exit(error.code === "EPIPE" ? 0 : reportFailure(error)),
);

const machine: Machine = {
  appFolder,
  readDisk,
  withStudy,
  saveStudy,
  writeOutput,
  reserveOutput: (path, force) =>
    reserveOutput(path, force, (lock) =>
      printNotice(
        `Waiting for another command to finish with ${path}. If none is running, delete ${lock}.`,
      ),
    ),
};
// No top-level await: modules that load on demand may import this one's chunk, and would wait for it.
void runProgram(process.argv.slice(2), machine).then((status) =>
  // Dawn would keep the process alive.
  process.stdout.write("", () => process.stderr.write("", () => process.exit(status))),
);
