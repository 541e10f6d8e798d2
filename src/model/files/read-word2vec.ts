import { InputError } from "../../ports/input-error";
import type { ByteReader } from "./byte-reader";
import { type TableLimits, VectorTable } from "./vector-table";

const NEWLINE = 10;
const SPACE = 32;
const LONGEST_LINE = 1 << 16;
const LONGEST_WORD = 1 << 10;
const NUMBER = /^[-+]?((\d+\.?\d*|\.\d+)(e[-+]?\d+)?|nan|inf(inity)?)$/i;

const utf8 = new TextDecoder();

/** Only ASCII blanks separate: a no-break space may be part of a word. */
const fieldsOf = (line: Uint8Array): string[] => utf8.decode(line).match(/[^ \t\r\n]+/g) ?? [];

/** How many numbers follow the word on a line of text. */
function numbersIn(fields: string[]): number {
  const lastOfWord = fields.findLastIndex((field) => !NUMBER.test(field));
  return fields.length - 1 - Math.max(0, lastOfWord);
}

async function peekFields(reader: ByteReader): Promise<string[]> {
  const bytes = await reader.peek(LONGEST_LINE);
  const end = bytes.indexOf(NEWLINE);
  return fieldsOf(end < 0 ? bytes : bytes.subarray(0, end));
}

const isHeader = (fields: string[]): boolean =>
  fields.length === 2 && fields.every((field) => /^\d+$/.test(field));

export async function isWord2vec(reader: ByteReader): Promise<boolean> {
  const first = await peekFields(reader);
  return isHeader(first) || numbersIn(first) >= 2;
}

/** Reads word2vec text or binary, or GloVe, which is that text with no header. */
export async function readWord2vec(reader: ByteReader, limits: TableLimits): Promise<VectorTable> {
  const first = await peekFields(reader);
  if (!isHeader(first)) {
    const table = new VectorTable(numbersIn(first), limits);
    await readText(reader, table);
    return table;
  }

  const [stated, dimensions] = first.map(Number);
  const table = new VectorTable(dimensions, limits);
  table.expect(stated);
  await reader.through(NEWLINE, LONGEST_LINE);
  const isText = numbersIn(await peekFields(reader)) >= 2 || (await isPlainText(reader));
  const rows = await (isText ? readText : readBinary)(reader, table);
  if (!table.full && rows !== stated)
    throw new InputError(
      `Its first line announces ${stated} words, and it holds ${rows}. It may be cut short or edited.`,
    );
  return table;
}

/** Raw floats are never valid UTF-8 for long, and text with decimal commas must not pass for them. */
async function isPlainText(reader: ByteReader): Promise<boolean> {
  return !/\ufffd|[^\P{Cc}\t\r\n]/u.test(utf8.decode(await reader.peek(LONGEST_WORD)).slice(0, -1));
}

async function readText(reader: ByteReader, table: VectorTable): Promise<number> {
  let rows = 0;
  while (!table.full) {
    const line = await reader.through(NEWLINE, LONGEST_LINE);
    if (line.length === 0) break;
    const fields = fieldsOf(line);
    if (fields.length === 0) continue;
    rows++;
    // Some GloVe words hold spaces, but a decimal among them is a value too many.
    const word = fields.slice(0, -table.dimensions);
    const values = fields.slice(word.length).map(Number);
    const overlong = word.slice(1).some((field) => field.includes(".") && NUMBER.test(field));
    if (word.length === 0 || overlong)
      throw new InputError(
        `Row ${rows} ("${fields[0]}") is not a word followed by ${table.dimensions} numbers.`,
      );
    table.add(word.join(" "), values);
  }
  return rows;
}

async function readBinary(reader: ByteReader, table: VectorTable): Promise<number> {
  const size = 4 * table.dimensions;
  let rows = 0;
  while (!table.full) {
    // The C tool ends each row with a newline, and gensim does not.
    const [word] = fieldsOf(await reader.through(SPACE, LONGEST_WORD));
    const bytes = await reader.take(size);
    if (bytes.length < size) break;
    rows++;
    table.add(word ?? "\ufffd", new Float32Array(bytes.slice().buffer));
  }
  return rows;
}
