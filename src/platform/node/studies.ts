import "./relaxed-simd";

import { mkdir, open, statfs } from "node:fs/promises";
import { availableParallelism, tmpdir, totalmem } from "node:os";
import { gathered } from "../../corpus/read/sources/chunks";
import { InputError } from "../../ports/input-error";
import { SharedWork } from "../../ports/shared-work";
import type { Task } from "../../ports/task";
import type { CopyOptions } from "../../study/archive/contents";
import { blobSource, openArchive, readArchive } from "../../study/archive/read";
import type { Jobs } from "../../study/jobs";
import { type Manifest, newManifest } from "../../study/manifest";
import { upgrade } from "../../study/migrations/upgrade";
import { OpenStudy } from "../../study/open-study";
import { createServices, type Services } from "../../study/services";
import type { Capacity } from "../../training/capacity";
import { workerPool } from "../worker-link";
import { loadDawn } from "./dawn";
import { openEncoder } from "./encoders";
import { launchWorker } from "./launcher";
import { memo } from "./memo";
import { writeOutput } from "./output-file";
import { withScratch } from "./scratch";
import { startThread } from "./thread";
import { type KeptWork, withWorkFolder } from "./work-folder";
import { fileSource, storeAt, type Workplace } from "./workplace";

export interface StudyOptions {
  /** A `.wordtide` file, which changes only by `saveStudy`. Without one the study is new and empty. */
  file?: string | Blob;
  /** Opens the file as if it had no texts, which spares bringing those of an earlier format up to date. */
  skipTexts?: boolean;
  /** Of a new study. */
  name?: string;
  /** Says that texts will be added just once and nothing saved, which is quicker. */
  unsaved?: boolean;
  /** All cores, if absent. */
  threads?: number;
  /** Of a new study: where it lies, in place of a temporary folder. What is there is taken up. */
  kept?: KeptWork;
  /** With `kept`: a command such as `srun` that starts each worker, on any machine that sees that folder. */
  launcher?: string;
}

/** Runs `work` on a study. What it adds lies in a temporary folder, which goes when it ends. */
export async function withStudy<T>(
  options: StudyOptions,
  work: (services: Services) => Promise<T>,
): Promise<T> {
  const {
    file,
    unsaved,
    kept,
    launcher,
    name = "Untitled study",
    threads = availableParallelism(),
  } = options;
  const run = async (place: Workplace, manifest: Manifest): Promise<T> => {
    // The bundler puts the worker's script beside this one.
    const script = new URL(/* @vite-ignore */ "compute.js", import.meta.url);
    const pool = workerPool<Jobs>(
      threads,
      launcher ? launchWorker(launcher, script, place.folder) : startThread(script, place),
    );
    const encoders = new SharedWork(2);
    const host = {
      store: storeAt(place),
      pool,
      gpu: launcher ? async () => undefined : loadDawn,
      memo,
      capacity: async () => ({
        ...(await capacityAt(place.folder)),
        // Other machines' memory is the launcher's to grant.
        ...(launcher && { memoryBytes: Infinity }),
      }),
      encoder: (name: string, task: Task) =>
        encoders.get(name, (task) => openEncoder(name, task), task),
      temporary: !kept,
    };
    try {
      return await work(createServices(new OpenStudy(host, manifest)));
    } finally {
      await pool.close();
    }
  };
  if (kept)
    return withWorkFolder(kept, (folder, begun) => run({ folder }, begun ?? newManifest(name)));
  return withScratch(tmpdir(), "wordtide-", async (folder) => {
    await mkdir(folder, 0o700);
    const place = { folder, unsaved };
    if (file instanceof Blob)
      return run(place, await readArchive(blobSource("The file", file), storeAt(place)));
    return file === undefined
      ? run(place, newManifest(name))
      : withFile({ ...options, file }, place, run);
  });
}

const WRITE_BYTES = 1 << 20;

type SaveOptions = CopyOptions & { force?: boolean; task?: Task };

export async function saveStudy(
  { archive }: Services,
  path: string,
  { force, task, ...copy }: SaveOptions = {},
): Promise<void> {
  // A zip comes in several scraps for each part, and each write waits for another thread.
  await writeOutput(path, gathered(archive.stream(copy, task), WRITE_BYTES), force);
}

async function capacityAt(folder: string): Promise<Capacity> {
  const { bavail, bsize } = await statfs(folder);
  // A container may be allowed less than the machine has.
  const memoryBytes = Math.min(totalmem(), process.constrainedMemory() || Infinity);
  return { memoryBytes, storageBytes: bavail * bsize };
}

/** Gives `work` the study in a file, which stays open meanwhile. */
async function withFile<T>(
  { file: name, skipTexts }: StudyOptions & { file: string },
  place: Workplace,
  work: (place: Workplace, manifest: Manifest) => Promise<T>,
): Promise<T> {
  const handle = await open(name);
  try {
    if (!(await handle.stat()).isFile())
      throw new InputError(`${name} is a folder, not a Wordtide study.`);
    const source = fileSource(name, handle.fd);
    // Windows replaces no file that is open, so saving a study there needs a copy of it.
    if (process.platform === "win32") {
      const manifest = await readArchive(source, storeAt(place), { skipTexts });
      await handle.close();
      return await work(place, manifest);
    }
    const archive = await openArchive(source, skipTexts);
    const inPlace = { ...place, file: { name, descriptor: handle.fd, parts: archive.parts } };
    return await work(inPlace, await upgrade(storeAt(inPlace), archive));
  } finally {
    await handle.close();
  }
}
