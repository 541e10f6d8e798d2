import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { readdir, rm } from "node:fs/promises";
import { rmSync } from "node:fs";
import { resolve } from "node:path";
import type { Writable } from "node:stream";
import { hasEnded, PROCESS_TAG } from "./process-tag";

const REMOVAL = { recursive: true, force: true, maxRetries: 3 };

/** A killed process runs no handler. This one outlives it, and removes the paths that it last named. */
const WATCHDOG = `
  let paths = [];
  require("node:readline")
    .createInterface({ input: process.stdin })
    .on("line", (line) => (paths = JSON.parse(line)))
    .on("close", () => paths.forEach((path) => fs.rmSync(path, ${JSON.stringify(REMOVAL)})));`;

const paths = new Set<string>();
let watchdog: Writable | undefined;

function startWatchdog(): Writable {
  const child = spawn(process.execPath, ["-e", WATCHDOG], {
    detached: true,
    windowsHide: true,
    stdio: ["pipe", "ignore", "ignore"],
  });
  child.unref();
  // Without it, the next command removes what a killed one left.
  for (const part of [child, child.stdin]) part.on("error", () => undefined);
  return child.stdin;
}

function tellWatchdog(): void {
  (watchdog ??= startWatchdog()).write(`${JSON.stringify([...paths])}\n`);
}

export function removeNow(path: string): void {
  rmSync(path, REMOVAL);
  paths.delete(path);
  tellWatchdog();
}

/** Removes the file or folder at an absolute path when the process ends, however it ends. */
export function removeAtEnd(path: string): void {
  paths.add(path);
  tellWatchdog();
}

process.on("exit", () => paths.forEach(removeNow));

/**
 * Gives `work` a fresh path in `folder`, and removes what it puts there. It first removes what
 * earlier processes left under the same prefix, as a power cut would.
 */
export async function withScratch<T>(
  folder: string,
  prefix: string,
  work: (path: string) => Promise<T>,
): Promise<T> {
  // A folder may be closed to listing, and what lies in it may be another user's.
  for (const name of await readdir(folder).catch(() => []))
    if (name.startsWith(prefix) && hasEnded(name.slice(prefix.length)))
      await rm(resolve(folder, name), REMOVAL).catch(() => undefined);

  const path = resolve(folder, `${prefix}${PROCESS_TAG}-${randomUUID()}`);
  removeAtEnd(path);
  try {
    return await work(path);
  } finally {
    removeNow(path);
  }
}
