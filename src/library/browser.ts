// First, before any schema is made.
import "../study/without-eval";

import { claim, erase, lockName, sweep } from "../platform/browser/database";
import { indexedStore } from "../platform/browser/indexed-store";
import { linked } from "../platform/browser/web-worker";
import { workerPool } from "../platform/worker-link";
import { InputError } from "../ports/input-error";
import type { Store } from "../ports/store";
import { blobSource, readArchive } from "../study/archive/read";
import type { Jobs } from "../study/jobs";
import { type Manifest, newManifest } from "../study/manifest";
import { OpenStudy } from "../study/open-study";
import { createServices } from "../study/services";
import type * as Api from "./api";
import { studyOf } from "./study";

function noPaths(): never {
  throw new InputError("A browser has no paths. Give it a File, and save with toBlob.");
}

async function open(
  fill: (store: Store) => Promise<Manifest>,
  options: Api.StudyOptions,
): Promise<Api.Study> {
  // The worker comes as a string, which every bundler leaves alone.
  const { default: Compute } = await import("../../workers/compute?worker&inline");
  await sweep();
  const id = crypto.randomUUID();
  const unlock = await new Promise<() => void>((held) =>
    navigator.locks.request(lockName(id), () => new Promise<void>((release) => held(release))),
  );
  const right = await claim(id);
  // With no stored manifest, the next sweep frees a study that was never closed.
  const store = { ...indexedStore(right), writeManifest: async () => undefined };
  const pool = workerPool<Jobs>(options.threads ?? navigator.hardwareConcurrency, (onDeath) =>
    linked(new Compute({ name: JSON.stringify(right) }), onDeath),
  );
  const close = (): Promise<void> =>
    pool
      .close()
      .then(() => erase(id))
      .finally(unlock);
  const manifest = await fill(store).catch(async (error: unknown) => {
    await close();
    throw error;
  });
  const services = createServices(
    new OpenStudy({ store, pool, gpu: async () => navigator.gpu, temporary: true }, manifest),
  );
  return studyOf(services, { filesAt: noPaths, save: async () => noPaths(), close }, options);
}

export const createStudy: typeof Api.createStudy = ({ name = "Untitled study", ...options } = {}) =>
  open(async () => newManifest(name), options);

export const openStudy: typeof Api.openStudy = async (file, options = {}) =>
  typeof file === "string"
    ? noPaths()
    : open((store) => readArchive(blobSource("The file", file), store), options);
