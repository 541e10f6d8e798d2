import { memoryStore } from "../../ports/memory-store";
import { memoryStudy } from "../memory-study";
import type { Services } from "../services";
import type { CopyOptions } from "./contents";
import { blobSource, readArchive } from "./read";

/** The study that a saved copy opens as. */
export async function reopened({ archive }: Services, options: CopyOptions): Promise<Services> {
  const store = memoryStore();
  const manifest = await readArchive(blobSource("copy", await archive.blob(options)), store);
  return memoryStudy({ store, manifest });
}
