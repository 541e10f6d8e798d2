import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { type EncoderFiles, encoderOf } from "../../ports/encoder-files";
import { InputError } from "../../ports/input-error";
import { SharedWork } from "../../ports/shared-work";
import type { Shelf } from "../encoders/download";
import { type PinnedFile, PINS } from "../encoders/pins";

const PREFIX = "wordtide-encoder/";
/** A cache's keys must be web addresses. No such host can exist, and none is asked. */
const ROOT = "https://wordtide.invalid/";
const HASHED_BYTES = 4 << 20;

export async function digestOf(blob: Blob, signal?: AbortSignal): Promise<string> {
  const hash = sha256.create();
  for (let at = 0; at < blob.size; at += HASHED_BYTES) {
    signal?.throwIfAborted();
    hash.update(new Uint8Array(await blob.slice(at, at + HASHED_BYTES).arrayBuffer()));
  }
  return bytesToHex(hash.digest());
}

/** One encoder's files in a cache of its own, for all studies. A file is kept in pieces, by checksum. */
export class EncoderShelf implements Shelf {
  private readonly cacheName: string;

  constructor(private readonly name: string) {
    this.cacheName = PREFIX + name;
  }

  static async names(): Promise<string[]> {
    const names = (await caches.keys()).filter((name) => name.startsWith(PREFIX));
    return names.map((name) => name.slice(PREFIX.length));
  }

  async size(file: PinnedFile): Promise<number> {
    return Number((await this.pieces(file)).at(-1)?.split("/").at(-1) ?? 0);
  }

  async append(file: PinnedFile, bytes: Blob): Promise<void> {
    const end = String((await this.size(file)) + bytes.size).padStart(12, "0");
    await this.put(`${file.sha256}/${end}`, bytes);
  }

  async sha256(file: PinnedFile): Promise<string> {
    return digestOf(await this.blob(file));
  }

  async remove(file: PinnedFile): Promise<void> {
    const cache = await caches.open(this.cacheName);
    for (const piece of (await this.pieces(file)).reverse()) await cache.delete(piece);
  }

  /** Declares the encoder whole, and frees the files of any earlier one of its name. */
  async finish(files: PinnedFile[]): Promise<void> {
    const cache = await caches.open(this.cacheName);
    for (const { url } of await cache.keys())
      if (!files.some((file) => url.startsWith(ROOT + file.sha256))) await cache.delete(url);
    await this.put("index", new Blob([JSON.stringify(files)]));
  }

  /** Undefined unless it is whole and, if it is one of ours, this version's. */
  async files(): Promise<PinnedFile[] | undefined> {
    const files: PinnedFile[] | undefined = await (await this.match(`${ROOT}index`))?.json();
    const pin = PINS.get(this.name);
    const wanted = pin ? [...pin.files, pin.adapter] : [];
    if (wanted.every((file) => files?.some((held) => held.sha256 === file.sha256))) return files;
  }

  async open(files: PinnedFile[]): Promise<EncoderFiles> {
    const pin = PINS.get(this.name);
    const base = pin && { repository: pin.repository, revision: pin.revision };
    const opened = files.map(async (file) => {
      const blob = await this.blob(file);
      const read = async (position: number, length: number): Promise<Uint8Array> =>
        new Uint8Array(await blob.slice(position, position + length).arrayBuffer());
      return { ...file, read };
    });
    return encoderOf({ name: this.name, base }, await Promise.all(opened));
  }

  async erase(): Promise<void> {
    await caches.delete(this.cacheName);
  }

  private match(url: string): Promise<Response | undefined> {
    return caches.match(url, { cacheName: this.cacheName });
  }

  private async put(path: string, bytes: Blob): Promise<void> {
    const cache = await caches.open(this.cacheName);
    await cache.put(ROOT + path, new Response(bytes)).catch((error: Error) => {
      if (error.name !== "QuotaExceededError") throw error;
      throw new InputError("The browser has no room left for this encoder. Free some disk space.");
    });
  }

  /** Each is named for where it ends. */
  private async pieces(file: PinnedFile): Promise<string[]> {
    if (!(await caches.has(this.cacheName))) return [];
    const keys = await (await caches.open(this.cacheName)).keys();
    return keys
      .map(({ url }) => url)
      .filter((url) => url.startsWith(ROOT + file.sha256))
      .sort();
  }

  private async blob(file: PinnedFile): Promise<Blob> {
    const pieces = (await this.pieces(file)).map(async (url) => (await this.match(url))!.blob());
    return new Blob(await Promise.all(pieces));
  }
}

const opened = new SharedWork(1);

export async function openEncoder(name: string): Promise<EncoderFiles> {
  const shelf = new EncoderShelf(name);
  const files = await shelf.files();
  if (!files)
    throw new InputError(
      `This browser does not have the encoder "${name}". Press “Read closely” to get it.`,
    );
  return opened.get(JSON.stringify([name, files]), () => shelf.open(files));
}
