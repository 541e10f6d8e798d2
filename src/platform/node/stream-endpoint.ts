import { randomUUID } from "node:crypto";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { Readable, Writable } from "node:stream";
import { Deserializer, Serializer } from "node:v8";
import type { Endpoint } from "comlink";

/** Slurm passes a stream on a kilobyte at a time, so anything longer goes through the shared folder. */
const LINE_BYTES = 8192;
const MESSAGE = /wordtide-(line|file):([\w+/=-]+)$/;

function lineOf(message: unknown, folder: string): string {
  // Unlike `v8.serialize`, it gives each typed array a buffer of its own, as a thread's port does.
  const serializer = new Serializer();
  serializer.writeHeader();
  serializer.writeValue(message);
  const bytes = serializer.releaseBuffer();
  if (bytes.length <= LINE_BYTES) return `wordtide-line:${bytes.toString("base64")}\n`;
  const name = randomUUID();
  writeFileSync(join(folder, name), bytes);
  return `wordtide-file:${name}\n`;
}

function messageOf(how: string, what: string, folder: string): unknown {
  const bytes = how === "line" ? Buffer.from(what, "base64") : readFileSync(join(folder, what));
  if (how === "file") rmSync(join(folder, what));
  const deserializer = new Deserializer(bytes);
  deserializer.readHeader();
  return deserializer.readValue();
}

/** A worker's port over a pair of streams and a folder that both ends see. `ended` settles with the input. */
export function streamEndpoint(
  input: Readable,
  output: Writable,
  folder: string,
): { endpoint: Endpoint; ended: Promise<void> } {
  const endpoint = Object.assign(new EventTarget(), {
    postMessage: (message: unknown) => void output.write(lineOf(message, folder)),
  });
  async function listen(): Promise<void> {
    for await (const line of createInterface({ input })) {
      const [, how, what] = MESSAGE.exec(line) ?? [];
      // A launcher may print a greeting of its own.
      if (!how) console.error(line);
      else
        endpoint.dispatchEvent(new MessageEvent("message", { data: messageOf(how, what, folder) }));
    }
  }
  return { endpoint, ended: listen() };
}
