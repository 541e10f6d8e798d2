// "secu- rity" and "non- aligned", where lines were run together. In "war- and peace" the hyphen is a
// dash, and only the whole corpus can tell which it is. So the halves are counted, and mended afterwards.
import { BREAK } from "../corpus";
import { HYPHEN } from "./assembly/codes";
import { stringOf } from "./characters";

import type { Entries } from "./scanner";

/** A hyphen after these is seldom one that only a line's end put there. */
const PREFIX = /^(?:non|self|semi|quasi|pseudo|neo|anti)$/i;
const CONJUNCTION = /^(?:and|or|nor|to|und|oder|och|eller|og|en|of|et|ou|e|y|o)$/i;

/** Visits the entries that follow a hyphen, passing over the others four at a time. */
function eachAfterHyphen({ count, traits }: Entries, visit: (entry: number) => void): void {
  if (count < 64) return traits.forEach((trait, at) => trait & HYPHEN && visit(at));
  const fours = new Int32Array(traits.buffer, traits.byteOffset, Math.ceil(count / 4));
  for (let four = 0; four < fours.length; four++)
    if (fours[four] & (HYPHEN * 0x01010101))
      for (let at = four * 4; at < Math.min(count, four * 4 + 4); at++)
        if (traits[at] & HYPHEN) visit(at);
}

/** The entries that may be the second half of the one before. */
export function secondHalves(text: Uint8Array, entries: Entries): number[] {
  const { words, starts, ends } = entries;
  const found: number[] = [];
  eachAfterHyphen(entries, (at) => {
    if (at === 0 || words[at] === BREAK || words[at - 1] === BREAK || found.at(-1) === at - 1)
      return;
    // Both must fit one code of the layout.
    if (
      ends[at] - starts[at - 1] > 100 ||
      text[ends[at - 1]] === 32 ||
      starts[at] - ends[at - 1] > 12
    )
      return;
    if (/^[-‐‑⸗] {1,3}(?:[„“"»«] ?)?$/.test(stringOf(text, ends[at - 1], starts[at])))
      found.push(at);
  });
  return found;
}

/** Of the two ways to write a broken word, the one that the corpus uses more. */
export function wholeWord(halves: string[], usesOf: (word: string) => number): string {
  const [joined, hyphenated] = [halves.join(""), halves.join("-")];
  const more = usesOf(hyphenated) - usesOf(joined);
  return more > 0 || (more === 0 && PREFIX.test(halves[0]) && halves[1].length > 4)
    ? hyphenated
    : joined;
}

/** The word that two halves make, if that is more often written than chance would put them side by side. */
export function mended(
  halves: string[],
  usesOf: (word: string) => number,
  tokens: number,
): string | undefined {
  const whole = wholeWord(halves, usesOf);
  if (PREFIX.test(halves[0]) && !CONJUNCTION.test(halves[1]))
    return usesOf(whole) ? whole : halves.join("-");
  return usesOf(whole) * tokens > usesOf(halves[0]) * usesOf(halves[1]) ? whole : undefined;
}
