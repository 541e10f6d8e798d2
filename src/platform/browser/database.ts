import { type DBSchema, type IDBPDatabase, openDB } from "idb";

interface Schema extends DBSchema {
  /** By study. One whose import was cut short has no entry here. */
  manifests: { key: string; value: { manifest: unknown; changed: number } };
  /** By study: the token of the one tab that may write to it. */
  owners: { key: string; value: string };
  /**
   * By study and key. Chrome's private windows abort on large typed arrays, and Safari's refuse any
   * Blob, so a part is a Blob wherever it can be.
   */
  blobs: { key: [string, string]; value: Blob | Uint8Array<ArrayBuffer> };
}

let opening: Promise<IDBPDatabase<Schema>> | undefined;

export function database(): Promise<IDBPDatabase<Schema>> {
  return (opening ??= openDB<Schema>("wordtide", 1, {
    upgrade(db) {
      for (const name of ["manifests", "owners", "blobs"] as const) db.createObjectStore(name);
    },
    terminated: () => (opening = undefined),
  }));
}

export function blobRange(study: string, prefix = ""): IDBKeyRange {
  return IDBKeyRange.bound([study, prefix], [study, `${prefix}\uffff`]);
}

/** The right to write to a study. It ends when another tab claims the study. */
export interface Claim {
  study: string;
  /** Absent for a tab that only reads. */
  token?: string;
}

export async function claim(study: string): Promise<Claim> {
  const token = crypto.randomUUID();
  await (await database()).put("owners", token, study);
  return { study, token };
}

export async function erase(study: string): Promise<void> {
  const change = (await database()).transaction(["manifests", "owners", "blobs"], "readwrite");
  await Promise.all([
    change.objectStore("manifests").delete(study),
    change.objectStore("owners").delete(study),
    change.objectStore("blobs").delete(blobRange(study)),
    change.done,
  ]);
}

export function lockName(study: string): string {
  return `wordtide/${study}`;
}

export async function isStored(study: string): Promise<boolean> {
  return (await (await database()).count("manifests", study)) > 0;
}

/** Frees what is left of imports that a crash cut short, and of the library's studies that were never closed. */
export async function sweep(): Promise<void> {
  for (const study of await (await database()).getAllKeys("owners"))
    await navigator.locks.request(lockName(study), { ifAvailable: true }, async (lock) => {
      if (lock && !(await isStored(study))) await erase(study);
    });
}
