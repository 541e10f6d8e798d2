import type { EncoderFiles } from "../../ports/encoder-files";
import { InputError } from "../../ports/input-error";
import type { OnProgress } from "../../ports/task";
import { blobSource, readArchive } from "../../study/archive/read";
import type { Jobs } from "../../study/jobs";
import { type Manifest, newManifest } from "../../study/manifest";
import { parseManifest, upgrade } from "../../study/migrations/upgrade";
import { OpenStudy } from "../../study/open-study";
import { createServices, type Services } from "../../study/services";
import { workerPool } from "../worker-link";
import { capacity } from "./capacity";
import type { Claim } from "./database";
import { indexedStore } from "./indexed-store";
import { memo } from "./memo";
import { startWebWorker } from "./web-worker";

const encoder = async (name: string): Promise<EncoderFiles> =>
  (await import("./encoder-shelf")).openEncoder(name);

/** What runs in the one worker that owns the open study. */
export class Coordinator {
  services?: Services;

  constructor(private readonly computeScript: string) {}

  async create(claim: Claim, name: string, unread?: number): Promise<void> {
    await indexedStore(claim).writeManifest({ ...newManifest(name), unread });
  }

  async unpack(claim: Claim, name: string, file: Blob, onProgress: OnProgress): Promise<void> {
    await readArchive(blobSource(name, file), indexedStore(claim), { onProgress });
  }

  async open(claim: Claim, watcher: (manifest: Manifest) => void): Promise<void> {
    const store = indexedStore(claim);
    const stored = await store.readManifest();
    if (!stored)
      throw new InputError(
        "This browser has no such study. A study stays in the browser that made it: " +
          "to move one, save it there as a file and open the file here.",
      );
    const parsed = parseManifest(stored);
    if (!parsed)
      throw new InputError("This study was saved by another version of Wordtide. Reload the page.");
    const manifest = await upgrade(store, parsed);
    if (parsed.version < manifest.version) await store.writeManifest(manifest);
    const pool = workerPool<Jobs>(
      navigator.hardwareConcurrency,
      startWebWorker(this.computeScript, JSON.stringify(claim)),
    );
    const study = new OpenStudy(
      { store, pool, gpu: async () => navigator.gpu, capacity, encoder, memo },
      manifest,
    );
    this.services = createServices(study);
    study.watch(watcher);
  }
}
