import { createHash } from "node:crypto";
import { hostname } from "node:os";

const HOST = createHash("sha256").update(hostname()).digest("hex").slice(0, 8);

/** Marks what this process leaves on a disk, which other machines may share. */
export const PROCESS_TAG = `${HOST}-${process.pid}`;

/** Whether the text starts with the tag of a process of this machine that is no longer running. */
export function hasEnded(tagged: string): boolean {
  const [host, pid] = tagged.split("-");
  if (host !== HOST) return false;
  try {
    process.kill(Number(pid), 0);
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ESRCH";
  }
}
