import { type Bytes, PARTS_IN_FLIGHT } from "../../ports/store";
import { type Manifest, manifestSchema } from "../manifest";
import { CHECKSUMS_ENTRY, MANIFEST_ENTRY, sha256 } from "./contents";
import { type Crc32, ZipWriter } from "./zip-writer";

/** Writes a `.wordtide` file, holding a few parts in memory at a time. */
export async function writeArchive(
  sink: WritableStream<Uint8Array>,
  manifest: Manifest,
  parts: AsyncIterable<[key: string, bytes: Bytes]>,
  crc32?: Crc32,
): Promise<void> {
  const [zip, writer, encoder] = [new ZipWriter(crc32), sink.getWriter(), new TextEncoder()];
  // The platform works these out on other threads.
  const checksums: Promise<string>[] = [];
  const add = async (name: string, bytes: Bytes): Promise<void> => {
    checksums.push(sha256(bytes).then((sum) => `${sum}  ${name}\n`));
    await writer.write(zip.header(name, bytes));
    if (bytes.length > 0) await writer.write(bytes);
    await checksums.at(-PARTS_IN_FLIGHT);
  };
  // The schema puts the fields in one order.
  await add(
    MANIFEST_ENTRY,
    encoder.encode(JSON.stringify(manifestSchema.parse(manifest), null, 2)),
  );
  for await (const [key, bytes] of parts) await add(key, bytes);
  await add(CHECKSUMS_ENTRY, encoder.encode((await Promise.all(checksums)).join("")));
  await writer.write(zip.end());
  await writer.close();
}
