import { createHash } from "node:crypto";
import { createReadStream, statSync } from "node:fs";
import { appendFile, mkdir, rm } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import {
  ENCODER_FILES,
  type EncoderFile,
  type EncoderFiles,
  encoderOf,
} from "../../ports/encoder-files";
import { InputError } from "../../ports/input-error";
import type { Task } from "../../ports/task";
import { download, type Shelf, type Source } from "../encoders/download";
import { HUB, ownName, type Pin, type PinnedFile, PINS, urlOf } from "../encoders/pins";
import { lockFile } from "./file-lock";
import { cacheFolder } from "./memo";
import { readDisk } from "./read-disk";

const statusOf = (path: string) => statSync(path, { throwIfNoEntry: false });

async function sha256(path: string): Promise<string> {
  const hash = createHash("sha256");
  for await (const bytes of createReadStream(path, { highWaterMark: 1 << 20 })) hash.update(bytes);
  return hash.digest("hex");
}

function onDisk(path: string, file: PinnedFile): EncoderFile {
  return { ...file, read: (position, length) => readDisk(path, position, length) };
}

export function folderShelf(folder: string): Shelf {
  return {
    size: async ({ name }) => statusOf(join(folder, name))?.size ?? 0,
    append: async ({ name }, bytes) =>
      appendFile(join(folder, name), new Uint8Array(await bytes.arrayBuffer())),
    sha256: ({ name }) => sha256(join(folder, name)),
    remove: ({ name }) => rm(join(folder, name), { force: true }),
  };
}

export function hubSource(pin: Pin, hub: string, signal?: AbortSignal): Source {
  return {
    label: hub.replace(/^\w+:\/\//, ""),
    get: (file, from) =>
      fetch(urlOf(pin, file, hub), { signal, headers: from ? { Range: `bytes=${from}-` } : {} }),
  };
}

async function openOurs(name: string, pin: Pin, task: Task): Promise<EncoderFiles> {
  const { HF_ENDPOINT } = process.env;
  const folder = join(cacheFolder(), "encoders", name);
  await mkdir(folder, { recursive: true });
  const unlock = await lockFile(folder, () =>
    task.onProgress?.({ task: "Waiting for another command's download", done: 0 }),
  );
  const source = hubSource(pin, HF_ENDPOINT?.replace(/\/$/, "") || HUB, task.signal);
  await download(pin.files, folderShelf(folder), source, task).finally(unlock);
  // The bundler puts the adapter below this script.
  const adapter = fileURLToPath(new URL(/* @vite-ignore */ `.${pin.adapterUrl}`, import.meta.url));
  const { repository, revision } = pin;
  return encoderOf({ name, base: { repository, revision } }, [
    ...pin.files.map((file) => onDisk(join(folder, file.name), file)),
    onDisk(adapter, pin.adapter),
  ]);
}

/** One of ours, downloaded unless that is done, or else the one in a folder. */
export async function openEncoder(name: string, task: Task = {}): Promise<EncoderFiles> {
  const pin = PINS.get(name);
  if (pin) return openOurs(name, pin, task);
  if (!statusOf(name)?.isDirectory())
    throw new InputError(
      `There is no encoder "${name}". Name ${[...PINS.keys()].join(", ")}, or a folder.`,
    );
  const files: EncoderFile[] = [];
  for (const file of Object.values(ENCODER_FILES)) {
    const path = join(name, file);
    const status = statusOf(path);
    if (status?.isFile())
      files.push(onDisk(path, { name: file, size: status.size, sha256: await sha256(path) }));
  }
  return encoderOf({ name: ownName(basename(resolve(name))) }, files);
}
