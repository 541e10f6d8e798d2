import type { Capacity } from "../../training/capacity";

/**
 * Tries for room by making an empty file that long, which costs no writing. The browser's own
 * estimate is of no use: Chrome gives every site the same one.
 */
async function storageRoom(wanted: number): Promise<number | undefined> {
  const folder = await navigator.storage.getDirectory();
  const name = `wordtide-trial-${crypto.randomUUID()}`;
  const file = await folder.getFileHandle(name, { create: true });
  try {
    // TypeScript's DOM library leaves out what only workers have.
    const trial = await (file as unknown as WorkerFile).createSyncAccessHandle();
    const fits = (bytes: number): boolean => {
      try {
        trial.truncate(bytes);
        return true;
      } catch (error) {
        if ((error as Error).name !== "QuotaExceededError") throw error;
        return false;
      }
    };
    try {
      let room = Math.ceil(wanted);
      while (room > 0 && !fits(room)) room = Math.floor(room * 0.8);
      return room;
    } finally {
      trial.close();
    }
  } finally {
    await folder.removeEntry(name);
  }
}

interface WorkerFile {
  createSyncAccessHandle(): Promise<{ truncate(bytes: number): void; close(): void }>;
}

export async function capacity(storageWanted: number): Promise<Capacity> {
  // Only Chromium tells the memory, in GiB, and it says 8 of any machine that has more.
  const { deviceMemory = 8 } = navigator as { deviceMemory?: number };
  return {
    memoryBytes: deviceMemory === 8 ? undefined : deviceMemory * 2 ** 30,
    // The private windows of Firefox and Safari have no such files.
    storageBytes: await storageRoom(storageWanted).catch(() => undefined),
  };
}
