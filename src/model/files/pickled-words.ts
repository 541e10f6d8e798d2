import { BufferReader, Parser } from "pickleparser";
import { InputError } from "../../ports/input-error";

const utf8 = new TextDecoder();
const ESCAPE = /\\(?:x(\w{2})|u(\w{4})|U(\w{8})|(.))/g;
const CONTROLS = new Map(Object.entries({ n: "\n", r: "\r", t: "\t" }));

const unescape = (text: string): string =>
  text.replace(ESCAPE, (_, byte?: string, short?: string, long?: string, other = "") => {
    const hex = byte ?? short ?? long;
    return hex ? String.fromCodePoint(parseInt(hex, 16)) : (CONTROLS.get(other) ?? other);
  });

/** The parser leaves the escapes of protocol 0 in its strings, and takes Python 2's UTF-8 for ASCII. */
class WordReader extends BufferReader {
  private opcode = "";

  override byte(): number {
    const byte = super.byte();
    this.opcode = String.fromCharCode(byte);
    return byte;
  }

  override string(size: number): string {
    return utf8.decode(this.bytes(size));
  }

  override line(): string {
    let latin1 = "";
    for (let byte = super.byte(); byte !== 10; byte = super.byte())
      latin1 += String.fromCharCode(byte);
    if (this.opcode === "V") return unescape(latin1);
    if (this.opcode !== "S") return latin1;
    return utf8.decode(Uint8Array.from(unescape(latin1), (character) => character.charCodeAt(0)));
  }
}

/** Reads a pickled list of strings, from Python 2 or 3. No Python code is run. */
export function unpickleWords(pickle: Uint8Array): string[] {
  let list: unknown;
  try {
    list = new Parser().read(new WordReader(pickle));
  } catch {
    throw new InputError("Its vocabulary is not a readable pickle.");
  }
  if (!Array.isArray(list) || !list.every((word) => typeof word === "string"))
    throw new InputError("Its vocabulary is not a pickled list of words.");
  return list;
}
