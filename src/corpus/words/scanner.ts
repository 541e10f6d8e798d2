import { MARGIN } from "./assembly/codes";
import { kindOf, stringOf, utf8 } from "./characters";
import { SCANNER } from "./generated/scanner";
import type { Lexicon } from "./lexicon";
import { UnspacedWords } from "./unspaced";
import { CONTINUATION, ELISION, LONGEST_CONTINUATION } from "./word-edges";

/** The exports of assembly/index.ts. Arrays are passed as byte offsets. */
interface Kernel {
  memory: WebAssembly.Memory;
  textStart(): number;
  forget(): void;
  read(
    length: number,
    lemmas: boolean,
    entries: number,
    starts: number,
    ends: number,
    traits: number,
  ): number;
  findMarks(length: number, marks: number): number;
  hash(from: number, to: number): number;
  isClean(length: number): number;
  encodeLayout(
    count: number,
    end: number,
    starts: number,
    ends: number,
    traits: number,
    codes: number,
    escaped: number,
  ): number;
}

/** By entry. */
export interface Entries {
  count: number;
  /** A word of the lexicon, or `BREAK`. */
  words: Uint32Array;
  /** In the text. A lemma starts where its word does. */
  starts: Int32Array;
  ends: Int32Array;
  /** `CAPITAL`, with `STOP`, `PAUSE` and the other bits for what stands before it. */
  traits: Uint8Array;
}

/** The kernel's arrays, all of one length. */
interface Views {
  entries: Entries;
  marks: Int32Array;
  codes: Uint16Array;
  escaped: Int32Array;
}

const PAGE = 1 << 16;
const KEPT_VIEWS = 256;

/** The WebAssembly kernel, with the text that it last took. What it gives is good until the next. */
class Scanner {
  private readonly kernel: Kernel;
  private text: Uint8Array = new Uint8Array(0);
  private view: DataView = new DataView(this.text.buffer);
  private length = 0;
  private lexicon: Lexicon | undefined;
  /** The lexicon whose meanings are in the kernel's cache, which must not keep it alive. */
  private cached: symbol | undefined;
  /** By count. Making them afresh would take longer than reading a table's row. */
  private views: Views[] = [];
  /** Where the text starts, and its room. */
  private start = 0;
  private room = 0;
  private unspaced: UnspacedWords | undefined;

  constructor() {
    const host = {
      kindOf,
      meaningOf: (start: number, end: number) => this.lexicon!.meaning(this.view, start, end),
      isElision: (start: number, end: number) => ELISION.test(stringOf(this.text, start, end)),
      continuation: (mark: number) => {
        const ahead = stringOf(this.text, mark, Math.min(this.length, mark + LONGEST_CONTINUATION));
        const gap = CONTINUATION.exec(ahead)?.[0];
        return gap ? mark + utf8(gap).length : 0;
      },
      unspacedEnd: (start: number) =>
        (this.unspaced ??= new UnspacedWords(this.text, this.length)).endOf(start),
    };
    const module = new WebAssembly.Module(
      Uint8Array.from(atob(SCANNER), (byte) => byte.charCodeAt(0)),
    );
    this.kernel = new WebAssembly.Instance(module, { host }).exports as unknown as Kernel;
  }

  read(lexicon: Lexicon, lemmas: boolean): Entries {
    const { kernel } = this;
    if (this.cached !== lexicon.id) kernel.forget();
    this.cached = lexicon.id;
    this.lexicon = lexicon;
    const count = kernel.read(
      this.length,
      lemmas,
      this.placeOf(0),
      this.placeOf(1),
      this.placeOf(2),
      this.placeOf(3),
    );
    this.lexicon = this.unspaced = undefined;
    return this.viewsOf(count).entries;
  }

  /** Where colons and opening brackets stand, and newlines that a blank line or a label may follow. */
  marks(): Int32Array {
    return this.viewsOf(this.kernel.findMarks(this.length, this.placeOf(4))).marks;
  }

  hash(from = 0, to = this.length): number {
    return this.kernel.hash(from, to);
  }

  isClean(): boolean {
    return this.kernel.isClean(this.length) !== 0;
  }

  /** The entries' codes, and the entries that fit none. They need not be the scanner's own. */
  codes(
    { count, starts, ends, traits }: Entries,
    end: number,
  ): { codes: Uint16Array; escaped: Int32Array } {
    const isOwn = starts.buffer === this.text.buffer;
    if (!isOwn) this.reserve(count * 2);
    const { entries: own, codes } = this.viewsOf(count);
    if (!isOwn) {
      own.starts.set(starts);
      own.ends.set(ends);
      own.traits.set(traits);
    }
    const escapes = this.kernel.encodeLayout(
      count,
      end,
      this.placeOf(1),
      this.placeOf(2),
      this.placeOf(3),
      this.placeOf(4),
      this.placeOf(5),
    );
    return { codes, escaped: this.viewsOf(escapes).escaped };
  }

  take(source: Uint8Array): this {
    this.reserve(source.length);
    this.text.set(source);
    this.text.fill(0, source.length, source.length + MARGIN);
    this.length = source.length;
    return this;
  }

  private reserve(length: number): void {
    if (this.text.length >= length + MARGIN) return;
    const { memory } = this.kernel;
    const start = this.kernel.textStart();
    const room = Math.ceil((length + MARGIN) / PAGE) * PAGE;
    // After the text come four arrays of twice its room, and the marks, of four times.
    memory.grow((start + room * 13 - memory.buffer.byteLength) / PAGE);
    this.text = new Uint8Array(memory.buffer, start, room);
    this.view = new DataView(memory.buffer, start, room);
    [this.start, this.room, this.views] = [start, room, []];
  }

  private placeOf(array: number): number {
    return this.start + this.room * (1 + 2 * array);
  }

  private viewsOf(count: number): Views {
    if (count < KEPT_VIEWS && this.views[count]) return this.views[count];
    const { buffer } = this.text;
    // Each is used only for counts that fit it, but the marks may outnumber what the last has room for.
    const most = Math.min(count, this.room / 2);
    const views = {
      entries: {
        count,
        words: new Uint32Array(buffer, this.placeOf(0), count),
        starts: new Int32Array(buffer, this.placeOf(1), count),
        ends: new Int32Array(buffer, this.placeOf(2), count),
        traits: new Uint8Array(buffer, this.placeOf(3), count),
      },
      marks: new Int32Array(buffer, this.placeOf(4), count),
      codes: new Uint16Array(buffer, this.placeOf(4), count),
      escaped: new Int32Array(buffer, this.placeOf(5), most),
    };
    if (count < KEPT_VIEWS) this.views[count] = views;
    return views;
  }
}

let scanner: Scanner | undefined;

/** Gives UTF-8 text to the thread's one scanner. */
export function scan(text: Uint8Array): Scanner {
  return (scanner ??= new Scanner()).take(text);
}

/** What it gives is good until the thread scans another text. */
export function codesOf(entries: Entries, end: number): ReturnType<Scanner["codes"]> {
  return (scanner ??= new Scanner()).codes(entries, end);
}
