import { HYPHEN, JOINER, LEMMA, LETTER, OPENER, PAUSE, STOP, UNSPACED } from "./assembly/codes";

export const LEMMA_MARK = String.fromCharCode(LEMMA);
/** Stands for what an edition marks as illegible. A word that holds it is left out. */
export const LACUNA = "◌";

const KNOWN = 128;

const PATTERNS: [kind: number, pattern: RegExp][] = [
  [
    UNSPACED,
    /(?=[\p{L}\p{M}\p{Nl}])[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Mymr}](?<![\u0300-\u036f])/u,
  ],
  [JOINER | OPENER, /['’‘ʼ´`]/u],
  [LETTER, /[\p{L}\p{M}\p{Nd}◌]/u],
  [JOINER | HYPHEN, /[-‐‑\u00ad]/u],
  [HYPHEN, /[¬⸗=]/u],
  [JOINER, /[_·׳״\u2060\p{Join_Control}]/u],
  [STOP, /\p{Sentence_Terminal}/u],
  [OPENER | PAUSE, /[:([—–•¿¡]/u],
  [OPENER, /[\n"\p{Pi}\p{Pf}„「『]/u],
  [PAUSE, /[\p{Terminal_Punctuation})\]（）…]/u],
];

const kinds = new Uint8Array(0x110000);

export function kindOf(codePoint: number): number {
  if (kinds[codePoint] === 0) {
    const character = String.fromCodePoint(codePoint);
    kinds[codePoint] = KNOWN | (PATTERNS.find(([, pattern]) => pattern.test(character))?.[0] ?? 0);
  }
  return kinds[codePoint] & ~KNOWN;
}

/** The length of the UTF-8 character that starts with this byte. */
export function widthOf(lead: number): number {
  return lead < 0xc0 ? 1 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
}

export function kindAt(text: Uint8Array, at: number): number {
  const lead = text[at];
  if (lead < 0x80) return kindOf(lead);
  const second = text[at + 1] & 63;
  if (lead < 0xe0) return kindOf(((lead & 31) << 6) | second);
  const third = text[at + 2] & 63;
  if (lead < 0xf0) return kindOf(((lead & 15) << 12) | (second << 6) | third);
  return kindOf(((lead & 7) << 18) | (second << 12) | (third << 6) | (text[at + 3] & 63));
}

export function isSpace(byte: number): boolean {
  return byte === 32 || (byte >= 9 && byte <= 13);
}

/** The first position from `at` that holds neither a space nor a tab. */
export function skipBlanks(text: Uint8Array, at: number): number {
  while (text[at] === 32 || text[at] === 9) at++;
  return at;
}

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
const encoder = new TextEncoder();

/** For stored text, which is known to be valid. */
export function stringOf(text: Uint8Array, start = 0, end = text.length): string {
  return decoder.decode(text.subarray(start, end));
}

export function utf8(text: string): Uint8Array {
  return encoder.encode(text);
}

const LEMMAS = new RegExp(`${LEMMA_MARK}\\S*(?: (?=[,.;:!?]))?`, "g");

/** Stored text as its source had it, without the lemmas. */
export function sourceText(text: Uint8Array, start: number, end: number): string {
  return stringOf(text, start, end).replace(LEMMAS, "");
}

/** Such as the "n" of "U.N.", which tells a reader nothing. In other scripts one character may be a word. */
export function isLoneLetter(word: string): boolean {
  return /^[\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}]$/u.test(word);
}
