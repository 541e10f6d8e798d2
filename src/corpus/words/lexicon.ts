import type { ReadingChoices } from "../choices";
import { LIMITS } from "../limits";
import { GAP, NUMBER } from "./assembly/codes";
import { LACUNA, stringOf, utf8 } from "./characters";
import { grown, Interner, PADDING } from "./interner";
import { LINE_BREAK, merger, normalise, type Respell } from "./spelling";

const BACKTICK = 96;

/** Turns tokens into words, numbered as they are first met. */
export class Lexicon {
  readonly id = Symbol();
  readonly words = new Interner();
  private readonly forms = new Interner();
  private meanings = new Int32Array(1 << 10);
  private known = 0;
  private readonly respell: Respell;
  private letters = new Uint8Array(LIMITS.word + PADDING);
  private view = new DataView(this.letters.buffer);

  constructor(private readonly choices: ReadingChoices) {
    this.respell = merger(choices.merges, choices.keepCase);
  }

  /** Twice the word's number, plus one if the token has a capital; or `NUMBER` or `GAP`. */
  meaning(text: DataView, start: number, end: number): number {
    if (end - start > LIMITS.word) return GAP;
    const plain = this.readPlain(text, start, end);
    if (plain !== undefined) return plain;
    const form = this.forms.intern(text, start, end);
    if (form === this.known) {
      this.meanings = grown(this.meanings, ++this.known);
      this.meanings[form] = this.read(text, start, end);
    }
    return this.meanings[form];
  }

  idOf(word: string): number {
    const bytes = utf8(word);
    this.letters = grown(this.letters, bytes.length + PADDING);
    if (this.view.buffer !== this.letters.buffer) this.view = new DataView(this.letters.buffer);
    this.letters.set(bytes);
    return this.words.intern(this.view, 0, bytes.length);
  }

  /** It can no longer be used. */
  release(): void {
    this.words.release();
    this.forms.release();
  }

  /** The word that a normalised spelling is merged into. */
  merged(word: string): string {
    const whole = word.replaceAll(LINE_BREAK, "");
    const respelt = this.respell(whole);
    return respelt === whole ? word : respelt;
  }

  /** Most forms are ASCII and start with a letter. They need no string. */
  private readPlain(text: DataView, start: number, end: number): number | undefined {
    const first = text.getUint8(start);
    if (this.choices.merges.length > 0 || first < 65) return;
    const fold = this.choices.keepCase ? 0 : 32;
    for (let at = start; at < end; at++) {
      const byte = text.getUint8(at);
      if (byte <= 32 || byte === BACKTICK || byte > 127) return;
      this.letters[at - start] = byte >= 65 && byte <= 90 ? byte + fold : byte;
    }
    return this.words.intern(this.view, 0, end - start) * 2 + Number(first <= 90);
  }

  private read(text: DataView, start: number, end: number): number {
    const form = stringOf(new Uint8Array(text.buffer, text.byteOffset), start, end);
    if (form === "@" || form.includes(LACUNA)) return GAP;
    const word = normalise(form, this.choices.keepCase);
    if (!/\p{L}/u.test(word)) return NUMBER;
    return this.idOf(this.merged(word)) * 2 + Number(/^[\p{Lu}\p{Lt}]/u.test(form));
  }
}
