import { getBOMEncoding, normalizeEncoding, TextDecoder } from "@exodus/bytes/encoding.js";
import { InputError } from "../../../ports/input-error";
import { LIMITS, megabytes } from "../../limits";
import { LEMMA_MARK, utf8 } from "../../words/characters";
import { scan } from "../../words/scanner";
import type { InputFile } from "../input-file";
import { type Chunks, chunksOf, peek, seekable } from "./chunks";
import { FileError } from "./problem";

export function checkEncoding(label: string): string {
  const encoding = normalizeEncoding(label.replace(/^latin-1$/i, "latin1"));
  if (!encoding || encoding === "replacement")
    throw new InputError(`"${label}" is not a known encoding. Try windows-1252 or shift_jis.`);
  return encoding;
}

const DECLARATION =
  /^\s*<\?xml[^>]*\sencoding\s*=\s*["']([\w:.-]+)|<meta\s[^>]*charset\s*=\s*["']?([\w:.-]+)|^Character set encoding: *([\w-]+)/im;

/** What an XML file, a web page or a Project Gutenberg book says that it is in, other than Unicode. */
export function declaredEncoding(head: Uint8Array): string | undefined {
  const found = DECLARATION.exec(new TextDecoder("latin1").decode(head.subarray(0, 4096)));
  const label =
    found
      ?.slice(1)
      .join("")
      .replace(/^latin-1$/i, "latin1") ?? "";
  const encoding = /ascii/i.test(label) ? undefined : normalizeEncoding(label);
  return encoding && !/^utf|replacement/.test(encoding) ? encoding : undefined;
}

/** A string that is only looked at is cheapest while it is small enough to die young. */
const CHECKED_BYTES = 1 << 15;

interface Decoded {
  text: string;
  /** The chunk that it came from, if that is UTF-8. */
  bytes?: Uint8Array;
}

/** Where only the bytes are wanted, those that are clean already get no `text`. */
async function* decode(
  source: Chunks,
  chosen = "utf-8",
  wantsText = true,
): AsyncGenerator<Decoded> {
  const step = wantsText ? Infinity : CHECKED_BYTES;
  const { head, chunks } = await peek(source, 3);
  const marked = getBOMEncoding(head);
  const encoding = marked ?? chosen;
  const decoder = new TextDecoder(encoding, { fatal: true });
  const next = (bytes?: Uint8Array): string => {
    try {
      return decoder.decode(bytes, { stream: bytes !== undefined });
    } catch {
      const name = encoding.toUpperCase();
      throw new FileError(`It is not valid ${name} text. Choose its encoding.`, "encoding");
    }
  };
  let skip = marked ? 3 : 0;
  let mayPass = !wantsText && encoding === "utf-8" && !marked;
  for await (const chunk of chunks)
    for (let at = 0; at < chunk.length; at += step) {
      const bytes = chunk.subarray(at, at + step);
      const isClean = mayPass && scan(bytes).isClean();
      const text = isClean ? "" : next(bytes);
      // After any other last byte, the decoder may be in the middle of a character.
      mayPass = !wantsText && encoding === "utf-8" && (isClean || bytes[bytes.length - 1] < 0x80);
      yield { text, bytes: encoding === "utf-8" ? bytes.subarray(skip) : undefined };
      skip = 0;
    }
  yield { text: next() };
}

/** A file's text: UTF-8, or what its byte-order mark says, or else the encoding given. */
export async function* textOf(chunks: Chunks, encoding?: string): AsyncGenerator<string> {
  for await (const { text } of decode(chunks, encoding)) yield text;
}

/** The same as UTF-8, with every line ended by a newline alone. Clean UTF-8 is only checked. */
export async function* plainUtf8(chunks: Chunks, encoding?: string): AsyncGenerator<Uint8Array> {
  let afterReturn = false;
  for await (const { text, bytes = utf8(text) } of decode(chunks, encoding, false)) {
    if (
      !afterReturn &&
      !text.includes("\r") &&
      !text.includes(LEMMA_MARK) &&
      !text.includes("\0")
    ) {
      yield bytes;
      continue;
    }
    const clean = new Uint8Array(bytes.length);
    let length = 0;
    for (let at = 0; at < bytes.length; at++) {
      const byte = bytes[at];
      if (byte !== 10 || !afterReturn)
        clean[length++] = byte === 13 ? 10 : byte === 31 || byte === 0 ? 32 : byte;
      afterReturn = byte === 13;
    }
    yield clean.subarray(0, length);
  }
}

const UNSTORABLE = new RegExp(`[\\r\\0${LEMMA_MARK}]`);

/** Text as it is stored: with newlines alone, and none of the characters that the scanner reserves. */
export function storable(text: string): string {
  if (!UNSTORABLE.test(text)) return text;
  return text.replace(/\r\n?/g, "\n").replaceAll(LEMMA_MARK, " ").replaceAll("\0", " ");
}

/** The lines of a text, a batch at a time. */
export async function* linesOf(texts: AsyncIterable<string>): AsyncGenerator<string[]> {
  let rest = "";
  let afterReturn = false;
  for await (const text of texts) {
    const lines = text.slice(afterReturn && text[0] === "\n" ? 1 : 0).split(/\r\n?|\n/);
    if (text) afterReturn = text.endsWith("\r");
    lines[0] = rest + lines[0];
    rest = lines.pop()!;
    if (rest.length > LIMITS.row)
      throw new FileError(`It has a line longer than the limit of ${megabytes(LIMITS.row)}.`);
    yield lines;
  }
  if (rest) yield [rest];
}

/** A small file's whole text. Invalid bytes are an error that names the file. */
export async function readText({ path, data }: InputFile, encoding?: string): Promise<string> {
  if (data.size > LIMITS.row)
    throw new InputError(`${path}: It is larger than the limit of ${megabytes(LIMITS.row)}.`);
  let whole = "";
  try {
    for await (const text of textOf(chunksOf(seekable(data)), encoding && checkEncoding(encoding)))
      whole += text;
  } catch (error) {
    throw error instanceof FileError ? new InputError(`${path}: ${error.message}`) : error;
  }
  return whole;
}
