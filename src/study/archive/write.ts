import { makeZip } from "client-zip";
import { type Bytes, PARTS_IN_FLIGHT } from "../../ports/store";
import { type Manifest, manifestSchema } from "../manifest";
import { CHECKSUMS_ENTRY, MANIFEST_ENTRY, sha256 } from "./contents";

/** No clock: one study gives the same bytes wherever it is saved. */
const lastModified = new Date(2000, 0, 1);

/** Writes a `.wordtide` file, holding a few parts in memory at a time. */
export function writeArchive(
  sink: WritableStream<Uint8Array>,
  manifest: Manifest,
  parts: AsyncIterable<[key: string, bytes: Bytes]>,
): Promise<void> {
  const encoder = new TextEncoder();
  // The platform works these out on other threads.
  const checksums: Promise<string>[] = [];
  async function entry(name: string, input: Bytes) {
    checksums.push(sha256(input).then((sum) => `${sum}  ${name}\n`));
    await checksums.at(-PARTS_IN_FLIGHT);
    return { name, input, lastModified };
  }
  async function* entries() {
    // The schema puts the fields in one order.
    const ordered = JSON.stringify(manifestSchema.parse(manifest), null, 2);
    yield entry(MANIFEST_ENTRY, encoder.encode(ordered));
    for await (const [key, bytes] of parts) yield entry(key, bytes);
    yield entry(CHECKSUMS_ENTRY, encoder.encode((await Promise.all(checksums)).join("")));
  }
  return makeZip(entries()).pipeTo(sink);
}
