import { mkdir, open, statfs } from "node:fs/promises";
import { availableParallelism, tmpdir, totalmem } from "node:os";
import { setFlagsFromString } from "node:v8";
import { InputError } from "../../ports/input-error";
import { SharedWork } from "../../ports/shared-work";
import type { Store } from "../../ports/store";
import type { Task } from "../../ports/task";
import type { CopyOptions } from "../../study/archive/contents";
import { readArchive } from "../../study/archive/read";
import type { Jobs } from "../../study/jobs";
import { type Manifest, newManifest } from "../../study/manifest";
import { OpenStudy } from "../../study/open-study";
import { createServices, type Services } from "../../study/services";
import type { Capacity } from "../../training/capacity";
import { workerPool } from "../worker-link";
import { loadDawn } from "./dawn";
import { openEncoder } from "./encoders";
import { fileStore } from "./file-store";
import { writeOutput } from "./output-file";
import { withScratch } from "./scratch";
import { startThread } from "./thread";

// Later versions of Node have relaxed SIMD without being asked, and know no such flag.
if (process.versions.node.startsWith("20.")) setFlagsFromString("--experimental-wasm-relaxed-simd");

export interface StudyOptions {
  /** A `.wordtide` file to work on a copy of. Without one the study is new and empty. */
  file?: string;
  /** Leaves the file's texts unread, which is quicker where only vectors are needed. */
  skipTexts?: boolean;
  /** Of a new study. */
  name?: string;
  /** All cores, if absent. */
  threads?: number;
}

/** Runs `work` on a study in a temporary folder, which goes when it ends. */
export async function withStudy<T>(
  { file, skipTexts, name = "Untitled study", threads = availableParallelism() }: StudyOptions,
  work: (services: Services) => Promise<T>,
): Promise<T> {
  return withScratch(tmpdir(), "wordtide-", async (folder) => {
    await mkdir(folder, 0o700);
    const store = fileStore(folder);
    const manifest = file === undefined ? newManifest(name) : await unpack(file, store, skipTexts);
    // The bundler puts the worker's script beside this one.
    const script = new URL(/* @vite-ignore */ "compute.js", import.meta.url);
    const pool = workerPool<Jobs>(threads, startThread(script, folder));
    const encoders = new SharedWork(2);
    const host = {
      store,
      pool,
      gpu: loadDawn,
      capacity: () => capacityAt(folder),
      encoder: (name: string, task: Task) =>
        encoders.get(name, (task) => openEncoder(name, task), task),
      temporary: true,
    };
    try {
      return await work(createServices(new OpenStudy(host, manifest)));
    } finally {
      await pool.close();
    }
  });
}

type SaveOptions = CopyOptions & { force?: boolean; task?: Task };

export async function saveStudy(
  { archive }: Services,
  path: string,
  { force, task, ...copy }: SaveOptions = {},
): Promise<void> {
  await writeOutput(path, archive.stream(copy, task), force);
}

async function capacityAt(folder: string): Promise<Capacity> {
  const { bavail, bsize } = await statfs(folder);
  // A container may be allowed less than the machine has.
  const memoryBytes = Math.min(totalmem(), process.constrainedMemory() || Infinity);
  return { memoryBytes, storageBytes: bavail * bsize };
}

async function unpack(path: string, store: Store, skipTexts?: boolean): Promise<Manifest> {
  // Not openAsBlob: in Node 20 it gets the size of a file over 4 GB wrong.
  const file = await open(path);
  try {
    const status = await file.stat();
    if (!status.isFile()) throw new InputError(`${path} is a folder, not a Wordtide study.`);
    const read = async (position: number, length: number): Promise<Uint8Array> => {
      const { buffer, bytesRead } = await file.read(new Uint8Array(length), 0, length, position);
      return buffer.subarray(0, bytesRead);
    };
    return await readArchive({ name: path, size: status.size, read }, store, { skipTexts });
  } finally {
    await file.close();
  }
}
