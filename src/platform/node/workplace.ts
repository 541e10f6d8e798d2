import { fstatSync } from "node:fs";
import type { Store } from "../../ports/store";
import { type Parts, storeInPlace } from "../../study/archive/in-place";
import type { ArchiveSource } from "../../study/archive/zip-directory";
import { fileStore } from "./file-store";
import { readOpenFile } from "./read-disk";

/** Where an open study lies, in a form that can be sent to a worker. */
export interface Workplace {
  /** Takes whatever is written. */
  folder: string;
  unsaved?: boolean;
  /** Threads share its descriptor, so all go on reading the same file if another takes its name. */
  file?: { name: string; descriptor: number; parts: Parts };
}

export function fileSource(name: string, descriptor: number): ArchiveSource {
  return {
    name,
    size: fstatSync(descriptor).size,
    read: async (position, length) => readOpenFile(name, descriptor, position, length),
  };
}

export function storeAt({ folder, unsaved, file }: Workplace): Store {
  const changes = { ...fileStore(folder), unsaved };
  return file ? storeInPlace(fileSource(file.name, file.descriptor), file.parts, changes) : changes;
}
