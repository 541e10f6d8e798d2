import { getBOMEncoding, TextDecoder } from "@exodus/bytes/encoding.js";
import { keyOf, numbered } from "../../../ports/keys";
import type { Store } from "../../../ports/store";
import type { FileChoices } from "../../choices";
import { LIMITS } from "../../limits";
import { utf8 } from "../../words/characters";
import type { Original, SourceFile } from "../catalogue";
import type { Findings, FormatReader, Source, TextSink } from "../formats/format";
import { type Format, recognise } from "../formats/recognise";
import type { DiskFile, InputFile, ReadDisk } from "../input-file";
import { tableOf, TextTableWriter } from "../text-table";
import { BlockWriter } from "./blocks";
import { type Chunks, chunksOf, gathered, peek, type Seekable, seekable, wholeOf } from "./chunks";
import { declaredEncoding } from "./decode";
import { type Decompress, gunzip } from "./gzip";
import { extensionOf, matchKey, nameOf, stemsOf } from "./paths";
import { damaged, FileError } from "./problem";
import { zipEntries, type ZipEntry } from "./zip";

export interface OpenZip {
  zip: InputFile | DiskFile;
  id: string;
  /** Of the names that are not UTF-8. */
  encoding?: string;
}

/** Where a worker finds a file: as given, among the entries of a zip, or in the store. */
export type Origin =
  { file: InputFile | DiskFile } | (OpenZip & { entry: number }) | { original: Original };

export interface FileToRead {
  path: string;
  size: number;
  origin: Origin;
  choices: FileChoices;
}

export interface Batch {
  /** Of the reading that it is part of, and its place there. */
  id: string;
  number: number;
  files: FileToRead[];
  /** The paths of the files that a metadata table might describe. */
  describable: string[];
}

const HEAD = 1 << 16;
/** Smaller chunks are joined. That copies them, so what a decompressor gives should be above it. */
const CHUNK = HEAD;
const ORIGINAL_PART = 1 << 22;
const DOCUMENT_ZIPS = ["docx", "xlsx", "xlsm", "pptx", "odt", "ods", "epub", "wordtide", "npz"];

const UTF_8 = new TextDecoder();
const readers = new Map<Format, FormatReader>();

function isZip(path: string, head: Uint8Array): boolean {
  const signed = head[0] === 0x50 && head[1] === 0x4b && head[2] < 8 && head[3] === head[2] + 1;
  return signed && !DOCUMENT_ZIPS.includes(extensionOf(path));
}

function unread(path: string, choices: FileChoices, format: string, error: unknown): SourceFile {
  const { kind, message } = damaged(`${format} file`, error);
  return {
    path,
    format,
    choices,
    texts: tableOf([]),
    labels: [],
    notes: [],
    problem: { kind, message },
  };
}

/** Reads files into stored blocks of text. A fault in one file is recorded, and the rest go on. */
export class BatchReader {
  private zip: { id: string; entries: Promise<ZipEntry[]> } | undefined;

  constructor(
    private readonly store: Store,
    private readonly readDisk?: ReadDisk,
    private readonly decompress?: Decompress,
  ) {}

  /** Nothing if it cannot be listed: reading it as one file will then tell why. */
  async listZip(zip: OpenZip): Promise<{ path: string; size: number }[]> {
    const entries = await this.entriesOf(zip).catch(() => []);
    return entries.map(({ path, size }) => ({ path, size }));
  }

  async read(batch: Batch): Promise<SourceFile[]> {
    const reading = new Reading(this.store, batch, this.decompress);
    // A browser takes long to answer for each file, so a batch of small ones is asked for at once.
    const early = batch.files.map(({ origin }) =>
      batch.files.length > 1 && "file" in origin && "data" in origin.file
        ? origin.file.data.arrayBuffer().catch(() => undefined)
        : undefined,
    );
    for (const [at, file] of batch.files.entries()) {
      const whole = await early[at];
      await reading.unpack(file.path, file, () => this.bytesOf(file.origin, whole), 0);
    }
    return reading.finish();
  }

  private entriesOf({ zip, id, encoding }: OpenZip): Promise<ZipEntry[]> {
    if (this.zip?.id !== id) this.zip = { id, entries: zipEntries(this.open(zip), encoding) };
    return this.zip.entries;
  }

  private open(file: InputFile | DiskFile): Seekable {
    if ("data" in file) return seekable(file.data);
    return { size: file.size, read: (at, length) => this.readDisk!(file.location, at, length) };
  }

  private async *bytesOf(origin: Origin, whole?: ArrayBuffer): AsyncGenerator<Uint8Array> {
    if (whole) yield new Uint8Array(whole);
    else if ("file" in origin) yield* chunksOf(this.open(origin.file));
    else if ("zip" in origin) yield* (await this.entriesOf(origin))[origin.entry].open();
    else for (const key of origin.original.keys) yield await this.store.get(key);
  }
}

class Reading {
  private readonly files: SourceFile[] = [];
  private readonly writer: BlockWriter;
  private readonly names: Pick<Source, "fileNames" | "fileStems">;
  private originalParts = 0;
  /** Bytes that have come out of zips within zips, which are opened in memory. */
  private nested = 0;
  /** A failure of the store, which is no fault of the file being read. */
  private failure: unknown;

  constructor(
    private readonly store: Store,
    private readonly batch: Batch,
    private readonly decompress?: Decompress,
  ) {
    this.writer = new BlockWriter(store, (block) => this.keyOf(numbered(block)));
    const keys = batch.describable.map(matchKey);
    this.names = {
      fileNames: new Set(keys.map(nameOf)),
      fileStems: new Set(keys.flatMap(stemsOf)),
    };
  }

  async finish(): Promise<SourceFile[]> {
    await this.writer.finish();
    return this.files;
  }

  async unpack(path: string, file: FileToRead, open: () => Chunks, depth: number): Promise<void> {
    let entries: ZipEntry[];
    let start: Awaited<ReturnType<typeof peek>>;
    try {
      if (depth > LIMITS.nesting)
        throw new FileError(`It is packed in more than the limit of ${LIMITS.nesting} archives.`);
      start = await peek(gathered(open(), CHUNK), HEAD);
      const { head, chunks } = start;
      if (head[0] === 0x1f && head[1] === 0x8b)
        return this.unpack(path, file, () => gunzip(open, this.decompress), depth + 1);
      entries = isZip(path, head)
        ? await zipEntries(seekable(new Blob([await wholeOf(chunks)])))
        : [];
      this.nested += entries.reduce((sum, entry) => sum + entry.size + HEAD / 16, 0);
      if (
        entries.length > 0 &&
        this.nested > Math.max(LIMITS.harmless, file.size * LIMITS.expansion)
      )
        throw new FileError(
          `It unpacks to more than ${LIMITS.expansion} times its size, which is the limit.`,
        );
    } catch (error) {
      return void this.files.push(unread(path, file.choices, "archive", error));
    }
    for (const entry of entries)
      await this.unpack(`${path}/${entry.path}`, file, entry.open, depth + 1);
    if (entries.length > 0) return;

    let read = await this.readFile(path, file.choices, start, open);
    // Files that were converted to UTF-8 keep their old declaration, so it is heeded only now.
    const declared =
      read.problem?.kind === "encoding" && !file.choices.encoding && declaredEncoding(start.head);
    if (declared) {
      const again = { head: start.head, chunks: gathered(open(), CHUNK) };
      read = await this.readFile(path, { ...file.choices, encoding: declared }, again, open);
    }
    if (read.table || read.problem?.kind === "encoding" || read.choices.encoding)
      read.original = "original" in file.origin ? file.origin.original : await this.keep(open());
    this.files.push(read);
  }

  private async readFile(
    path: string,
    choices: FileChoices,
    { head, chunks }: { head: Uint8Array; chunks: Chunks },
    open: () => Chunks,
  ): Promise<SourceFile> {
    const { writer, names } = this;
    const encoding = getBOMEncoding(head) ?? choices.encoding;
    const opening = (encoding ? new TextDecoder(encoding) : UTF_8).decode(head);
    let format;
    try {
      format = recognise(path, head, opening);
    } catch (error) {
      return unread(path, choices, "unknown", error);
    }
    if (!readers.has(format)) readers.set(format, await format.load());
    const reader = readers.get(format)!;
    let table = new TextTableWriter();
    const fail = (error: unknown): never => {
      throw (this.failure = error);
    };
    const sink: TextSink = {
      write: (text) => writer.write(typeof text === "string" ? utf8(text) : text).catch(fail),
      end: (details) => writer.end().then((pieces) => table.add(pieces, details), fail),
      async add(texts) {
        for (const one of texts) {
          const pieces = writer.placeWhole(one.text);
          if (pieces) table.add(pieces, one);
          else await sink.write(one.text).then(() => sink.end(one));
        }
      },
    };
    const reopen = (): Chunks => gathered(open(), CHUNK);
    const restart = (): Chunks => {
      writer.discard();
      table = new TextTableWriter();
      return reopen();
    };
    writer.discard();
    let findings: Findings;
    try {
      findings = await reader({ path, choices, chunks, opening, restart, reopen, ...names }, sink);
    } catch (error) {
      if (this.failure) throw this.failure;
      return unread(path, choices, format.name, error);
    }
    const texts = table.table();
    if (texts.length === 0 && !findings.descriptions)
      findings.problem ??= { kind: "unreadable", message: "It holds no text." };
    return {
      path,
      format: format.name,
      choices,
      texts,
      labels: [...writer.labels],
      notes: [],
      ...findings,
    };
  }

  private keyOf(name: string): string {
    return keyOf("text", this.batch.id, `${numbered(this.batch.number)}/${name}`);
  }

  /** Undefined if the file breaks off, as a damaged archive does. */
  private async keep(chunks: Chunks): Promise<Original | undefined> {
    const keys: string[] = [];
    let size = 0;
    try {
      for await (const part of gathered(chunks, ORIGINAL_PART)) {
        keys.push(this.keyOf(`original/${numbered(this.originalParts++)}`));
        await this.store.put(keys[keys.length - 1], part);
        size += part.length;
      }
    } catch (error) {
      if (error instanceof FileError) return;
      throw error;
    }
    return { keys, size };
  }
}
