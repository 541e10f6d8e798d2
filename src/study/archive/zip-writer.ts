// Writes the uncompressed entries that zip-directory.ts reads. A zip library makes several streams for
// each, which takes ten times as long as writing it.
import { ZipPassThrough } from "fflate";
import { concatenate } from "../../corpus/read/sources/chunks";
import { END, END_64, END_64_LOCATOR, ENTRY, IN_EXTRA, LOCAL } from "./zip-directory";

export type Crc32 = (bytes: Uint8Array) => number;

function portableCrc32(bytes: Uint8Array): number {
  const entry = new ZipPassThrough("");
  entry.ondata = () => undefined;
  entry.push(bytes, true);
  return entry.crc;
}

const MOST_ENTRIES = 0xffff;
const [VERSION, VERSION_64] = [20, 45];
/** 1 January 2000. With no clock, one study gives the same bytes wherever it is saved. */
const DATE = ((2000 - 1980) << 9) | (1 << 5) | 1;

/** A width in bytes, and a number. */
type Field = [2 | 4 | 8, number];

function record(fields: Field[], name = "", extra: Field[] = []): Uint8Array {
  const bytes: number[] = [];
  const put = ([width, value]: Field): void => {
    for (let byte = 0; byte < width; byte++, value = Math.floor(value / 256))
      bytes.push(value % 256);
  };
  fields.forEach(put);
  for (let at = 0; at < name.length; at++) bytes.push(name.charCodeAt(at));
  extra.forEach(put);
  return new Uint8Array(bytes);
}

/** Gives the bytes that go between and after the entries, whose names are ASCII and sizes under 4 GB. */
export class ZipWriter {
  private readonly directory: Uint8Array[] = [];

  /** `offset` is where the first entry will stand in the file. */
  constructor(
    private readonly crc32: Crc32 = portableCrc32,
    private offset = 0,
  ) {}

  /** What stands before the next entry's bytes. */
  header(name: string, bytes: Uint8Array): Uint8Array {
    const { offset } = this;
    const isFar = offset >= IN_EXTRA;
    const version = isFar ? VERSION_64 : VERSION;
    // prettier-ignore
    const common: Field[] = [
      [2, version], [2, 0], [2, 0], [2, 0], [2, DATE],
      [4, this.crc32(bytes) >>> 0], [4, bytes.length], [4, bytes.length], [2, name.length],
    ];
    // prettier-ignore
    this.directory.push(record(
      [[4, ENTRY], [2, version], ...common, [2, isFar ? 12 : 0], [2, 0], [2, 0], [2, 0], [4, 0], [4, Math.min(offset, IN_EXTRA)]],
      name,
      isFar ? [[2, 1], [2, 8], [8, offset]] : [],
    ));
    const header = record([[4, LOCAL], ...common, [2, 0]], name);
    this.offset += header.length + bytes.length;
    return header;
  }

  /** What stands after the last. */
  end(): Uint8Array {
    const { directory, offset } = this;
    const count = directory.length;
    const size = directory.reduce((sum, { length }) => sum + length, 0);
    // prettier-ignore
    const wide: Field[] = count < MOST_ENTRIES && offset < IN_EXTRA ? [] : [
      [4, END_64], [8, 44], [2, VERSION_64], [2, VERSION_64], [4, 0], [4, 0], [8, count], [8, count], [8, size], [8, offset],
      [4, END_64_LOCATOR], [4, 0], [8, offset + size], [4, 1],
    ];
    const shown = Math.min(count, MOST_ENTRIES);
    // prettier-ignore
    return concatenate([...directory, record([
      ...wide, [4, END], [2, 0], [2, 0], [2, shown], [2, shown], [4, size], [4, Math.min(offset, IN_EXTRA)], [2, 0],
    ])]);
  }
}
