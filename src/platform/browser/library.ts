import { InputError } from "../../ports/input-error";
import type { Library, StudySummary } from "../../study/library";
import type { Manifest } from "../../study/manifest";
import { connect, LOCK_PATIENCE_MS, type RemoteCoordinator, startCoordinator } from "./connection";
import { type Claim, claim, database, erase, isStored, lockName, sweep } from "./database";
import { indexedStore } from "./indexed-store";
import { fetchLinkedStudy } from "./linked-study";

/** Runs `work` on a study that no tab has open. */
async function whileClosed(study: string, work: () => Promise<void>): Promise<void> {
  const signal = AbortSignal.timeout(LOCK_PATIENCE_MS);
  await navigator.locks.request(lockName(study), { signal }, work).catch((error: unknown) => {
    throw error === signal.reason
      ? new InputError("This study is open in another tab. Close that tab first.")
      : error;
  });
}

/** Makes a study whole or not at all. */
async function add(
  fill: (coordinator: RemoteCoordinator, claim: Claim) => Promise<void>,
  study = crypto.randomUUID().slice(0, 8),
): Promise<string> {
  if (await isStored(study)) return study;
  await navigator.locks.request(lockName(study), async () => {
    if (await isStored(study)) return;
    const link = startCoordinator();
    try {
      await fill(link.remote, await claim(study));
    } catch (error) {
      await erase(study);
      throw error;
    } finally {
      await link.close();
    }
  });
  return study;
}

async function summarise(id: string, manifest: Manifest, changed: number): Promise<StudySummary> {
  const parts = await indexedStore({ study: id }).list("");
  const ready = manifest.models.filter((model) => model.ready);
  return {
    id,
    name: manifest.name,
    bytes: parts.reduce((sum, { size }) => sum + size, 0),
    changed,
    hasTexts: manifest.hasTexts,
    periods: ready.at(-1)?.periods.map(({ label }) => label) ?? [],
    models: ready.length,
    unfinished: ready.length < manifest.models.length,
  };
}

export const browserLibrary: Library = {
  async list() {
    await sweep();
    const { store } = (await database()).transaction("manifests");
    const [ids, rows] = await Promise.all([store.getAllKeys(), store.getAll()]);
    const studies = rows.map(({ manifest, changed }, index) =>
      summarise(ids[index], manifest as Manifest, changed),
    );
    return (await Promise.all(studies)).sort((a, b) => b.changed - a.changed);
  },
  create: (name, unread) => add((coordinator, claim) => coordinator.create(claim, name, unread)),
  importFile: (file, onProgress) =>
    add((coordinator, claim) => coordinator.unpack(claim, file.path, file.data, onProgress)),
  async importLink(path, onProgress) {
    const { id, download } = await fetchLinkedStudy(path);
    return add(async (coordinator, claim) => {
      await coordinator.unpack(claim, path, await download(onProgress), onProgress);
    }, id);
  },
  rename: (study, name) =>
    whileClosed(study, async () => {
      const store = indexedStore(await claim(study));
      const manifest = (await store.readManifest()) as Manifest | undefined;
      if (manifest) await store.writeManifest({ ...manifest, name });
    }),
  remove: (study) => whileClosed(study, () => erase(study)),
  open: connect,
  encoders: async () => (await import("./encoder-library")).encoderLibrary,
  // WebKit on Linux has no storage manager.
  persist: async () => (await navigator.storage?.persist()) ?? false,
};
