#!/usr/bin/env node
import { constants } from "node:os";
import { appFolder } from "../platform/node/app-folder";
import { reserveOutput, writeOutput } from "../platform/node/output-file";
import { readDisk } from "../platform/node/read-disk";
import { saveStudy, withStudy } from "../platform/node/studies";
import { reportFailure } from "./failure";
import type { Machine } from "./machine";
import { printNotice } from "./output";
import { runProgram } from "./program";

// A signal's default action would skip the removal of drafts and locks.
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const)
  process.once(signal, () => process.exit(128 + constants.signals[signal]));

// A reader such as `head` may stop listening early, which is no fault.
process.stdout.on("error", (error: NodeJS.ErrnoException) =>
  process.exit(error.code === "EPIPE" ? 0 : reportFailure(error)),
);

const tellOfWait = (path: string) => (lock: string) =>
  printNotice(
    `Waiting for another command to finish with ${path}. If none is running, delete ${lock}.`,
  );

const machine: Machine = {
  appFolder,
  readDisk,
  withStudy: ({ kept, ...options }, work) =>
    withStudy({ ...options, kept: kept && { ...kept, onWait: tellOfWait(kept.folder) } }, work),
  saveStudy,
  writeOutput,
  reserveOutput: (path, force) => reserveOutput(path, force, tellOfWait(path)),
};
// No top-level await: modules that load on demand may import this one's chunk, and would wait for it.
void runProgram(process.argv.slice(2), machine).then((status) =>
  // Dawn would keep the process alive.
  process.stdout.write("", () => process.stderr.write("", () => process.exit(status))),
);
