import type { ReadDisk } from "../corpus/read/input-file";
import { memoryStore } from "../ports/memory-store";
import { inlinePool } from "../ports/pool";
import type { Store } from "../ports/store";
import { createJobs } from "./jobs";
import { type Manifest, newManifest } from "./manifest";
import { OpenStudy } from "./open-study";
import { createServices, type Services } from "./services";

/** A study whose store and workers all live on the calling thread, as tests want it. */
export function memoryStudy({
  threads = 1,
  store = memoryStore(),
  manifest = newManifest("Untitled study"),
  readDisk,
}: { threads?: number; store?: Store; manifest?: Manifest; readDisk?: ReadDisk } = {}): Services {
  const pool = inlinePool(() => createJobs(store, readDisk), threads);
  return createServices(new OpenStudy({ store, pool, gpu: async () => undefined }, manifest));
}
