import type { InputFile } from "../../corpus/read/input-file";
import { checkComplete, ENCODER_FILES } from "../../ports/encoder-files";
import { InputError } from "../../ports/input-error";
import { reporterOf, type Task } from "../../ports/task";
import type { EncoderLibrary, EncoderSummary } from "../../study/library";
import { alteredFile, download } from "../encoders/download";
import { HUB, ownName, type PinnedFile, PINS, urlOf } from "../encoders/pins";
import { digestOf, EncoderShelf } from "./encoder-shelf";
import { fetchInFrame } from "./hub-request";

const sum = (sizes: number[]): number => sizes.reduce((all, size) => all + size, 0);

/** Two tabs must not write one file at once. */
async function withShelf(
  name: string,
  { signal }: Task,
  work: (shelf: EncoderShelf) => Promise<void>,
): Promise<void> {
  await navigator.locks.request(`wordtide-encoder/${name}`, { signal }, () =>
    work(new EncoderShelf(name)),
  );
}

async function summarise(name: string): Promise<EncoderSummary> {
  const [shelf, pin] = [new EncoderShelf(name), PINS.get(name)];
  const whole = await shelf.files();
  const files = whole ?? (pin ? [...pin.files, pin.adapter] : []);
  return {
    name,
    ready: whole !== undefined,
    bytes: sum(files.map(({ size }) => size)),
    held: sum(await Promise.all(files.map((file) => shelf.size(file)))),
    hub: pin && {
      host: new URL(HUB).host,
      repository: pin.repository,
      files: [
        ...pin.files.map((file) => ({ name: file.name, url: urlOf(pin, file) })),
        { name: pin.adapter.name, url: pin.adapterUrl },
      ],
    },
  };
}

/** Fetches what one of ours still lacks: the adapter from this site, and the rest from the hub. */
async function complete(name: string, shelf: EncoderShelf, task: Task): Promise<void> {
  const pin = PINS.get(name)!;
  const { signal } = task;
  const beside = () => fetch(pin.adapterUrl, { signal });
  await download([pin.adapter], shelf, { label: "this site", get: beside }, { signal });
  const get = (file: PinnedFile, from: number) => fetchInFrame(urlOf(pin, file), from, signal);
  await download(pin.files, shelf, { label: new URL(HUB).host, get }, task);
  await shelf.finish([...pin.files, pin.adapter]);
}

/** The files that an encoder needs. A folder from the hub has more of the same names further down. */
async function inspect(given: InputFile[], task: Task): Promise<(PinnedFile & InputFile)[]> {
  const report = reporterOf(task);
  const topmost = given.toSorted((a, b) => a.path.length - b.path.length);
  const files: (PinnedFile & InputFile)[] = [];
  for (const name of Object.values(ENCODER_FILES)) {
    const file = topmost.find(({ path }) => path.split("/").at(-1) === name);
    if (!file) continue;
    report({ task: `Checking ${name}`, done: files.length / 4 });
    const sha256 = await digestOf(file.data, task.signal);
    files.push({ ...file, name, size: file.data.size, sha256 });
  }
  return files;
}

async function store(shelf: EncoderShelf, files: (PinnedFile & InputFile)[]): Promise<void> {
  for (const file of files) await shelf.remove(file).then(() => shelf.append(file, file.data));
}

export const encoderLibrary: EncoderLibrary = {
  async list() {
    const names = new Set([...PINS.keys(), ...(await EncoderShelf.names())]);
    const all = await Promise.all([...names].map(summarise));
    return all.filter(({ ready, hub }) => ready || hub);
  },

  download: (name, task) => withShelf(name, task, (shelf) => complete(name, shelf, task)),

  async supply(name, given, task) {
    const pin = PINS.get(name)!;
    const files = await inspect(given, task);
    const wanted = [...pin.files, pin.adapter];
    if (files.length === 0) checkComplete(name, []);
    for (const file of files)
      if (!wanted.some(({ sha256 }) => sha256 === file.sha256)) throw alteredFile(file);
    await withShelf(name, task, async (shelf) => {
      await store(shelf, files);
      const held: string[] = [];
      for (const file of pin.files)
        if ((await shelf.size(file)) === file.size) held.push(file.name);
      checkComplete(name, held);
      await complete(name, shelf, task);
    });
  },

  async add(given, task) {
    const files = await inspect(given, task);
    const name = ownName(files[0]?.path.split("/").at(-2) ?? "My encoder");
    checkComplete(
      name,
      files.map(({ name }) => name),
    );
    const empty = files.find(({ size }) => size === 0);
    if (empty) throw new InputError(`${empty.name} is empty.`);
    await withShelf(name, task, async (shelf) => {
      await store(shelf, files);
      await shelf.finish(files.map(({ name, size, sha256 }) => ({ name, size, sha256 })));
    });
    return name;
  },

  remove: (name) => withShelf(name, {}, (shelf) => shelf.erase()),
};
