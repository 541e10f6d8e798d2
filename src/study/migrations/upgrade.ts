import { packing } from "../../ports/packing";
import type { Store } from "../../ports/store";
import type { OnProgress } from "../../ports/task";
import { FORMAT_VERSION, type Manifest, manifestSchema } from "../manifest";

/** Brings a study's parts up by one version. It may be cut short and run again. */
export type Migration = (
  store: Store,
  manifest: Manifest,
  onProgress?: OnProgress,
) => Promise<Manifest>;

/** By the version that each starts from. */
const MIGRATIONS: Record<number, () => Promise<Migration>> = {
  1: async () => (await import("./to-version-2")).toVersion2,
};

/** A stored manifest of any released version, with the version that its parts have. */
export function parseManifest(
  stored: unknown,
): { manifest: Manifest; version: number } | undefined {
  const { version } = (stored ?? {}) as { version?: number };
  if (version !== FORMAT_VERSION && !Object.hasOwn(MIGRATIONS, String(version))) return;
  const manifest = manifestSchema.safeParse({
    ...(stored as object),
    version: FORMAT_VERSION,
  }).data;
  return manifest && { manifest, version: version! };
}

/** Gives the manifest that is to be stored. Until it is, the study keeps its old version. */
export async function upgrade(
  store: Store,
  { manifest, version }: { manifest: Manifest; version: number },
  onProgress?: OnProgress,
): Promise<Manifest> {
  for (; version < FORMAT_VERSION; version++)
    manifest = await (await MIGRATIONS[version]())(packing(store), manifest, onProgress);
  return manifest;
}
