import { createHash } from "node:crypto";
import { closeSync, openSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { hasEnded, PROCESS_TAG } from "./process-tag";
import { removeAtEnd, removeNow } from "./scratch";

const RETRY_MS = 100;

function unless<T>(code: string, work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== code) throw error;
  }
}

/**
 * Waits until no other process holds the lock of an absolute path, and takes it until this process
 * ends or the returned function is called. `onWait` is told once of the lock that it waits for.
 */
export async function lockFile(path: string, onWait?: (lock: string) => void): Promise<() => void> {
  // A name may be too long to add to, and many disks ignore its case.
  const name = createHash("sha256").update(basename(path).toLowerCase()).digest("hex");
  const lock = join(dirname(path), `.wordtide-${name.slice(0, 16)}.lock`);
  for (let told = false; ;) {
    const file = unless("EEXIST", () => openSync(lock, "wx"));
    if (file !== undefined) {
      removeAtEnd(lock);
      writeFileSync(file, PROCESS_TAG);
      closeSync(file);
      return () => removeNow(lock);
    }
    const holder = unless("ENOENT", () => readFileSync(lock, "utf8"));
    if (holder === PROCESS_TAG) return () => undefined;
    if (holder && hasEnded(holder)) rmSync(lock, { force: true });
    else {
      if (!told) onWait?.(lock);
      told = true;
      await setTimeout(RETRY_MS);
    }
  }
}
