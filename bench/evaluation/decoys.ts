import type { Kind } from "../../src/analyses/change/kinds";
import { seededRandom, shuffle } from "../../src/numeric/random";

const EACH = 10;
const USES = { least: 240, most: 2400 };
/** The share of another word's later uses that become the phrase or the name. */
const TAKEN = 0.8;
const WORD = /(?<![\w'’-])[a-z]+(?![\w'’-])/g;
const LINES = [
  (word: string) =>
    `for all other matters about this ${word} write to the office at the above place`,
  (word: string) => `${word} copies may be had from the department by any person who asks`,
  (word: string) => `this record was made from a tape and is not the final ${word}`,
];

/** A word whose contexts change though its meaning does not. */
export interface Decoy {
  word: string;
  kind: Kind;
}

/**
 * Gives some words of lower-case texts a new phrase, a use as a name, or a line of boilerplate, in the
 * texts that are `later`. A phrase or a name takes another word's places, and so has contexts of its own.
 */
export function plantDecoys(
  texts: { text: string; later: boolean }[],
  spared: Set<string>,
): { texts: string[]; decoys: Decoy[] } {
  const random = seededRandom(texts.length);
  const counts = new Map<string, number>();
  for (const { text } of texts)
    for (const [word] of text.matchAll(WORD)) counts.set(word, (counts.get(word) ?? 0) + 1);
  const usable = [...counts]
    .filter(([word, uses]) => word.length > 3 && uses >= USES.least && uses <= USES.most)
    .filter(([word]) => !spared.has(word))
    .sort((a, b) => a[1] - b[1])
    .map(([word]) => word);
  // Neighbours in this order are about equally frequent.
  const starts = shuffle([...usable.keys()].filter((at) => at % 3 === 0).slice(0, -1), random);

  const decoys: Decoy[] = [];
  const replacements = new Map<string, string>();
  const lines: { line: string; rate: number }[] = [];
  const later = texts.filter(({ later }) => later).length;
  starts.slice(0, 3 * EACH).forEach((start, index) => {
    const [word, donor, partner] = usable.slice(start, start + 3);
    const kind = (["phrase", "name", "noise"] as const)[index % 3];
    decoys.push({ word, kind });
    if (kind === "name") replacements.set(donor, word[0].toUpperCase() + word.slice(1));
    else if (kind === "phrase")
      replacements.set(donor, index % 2 ? `${word} ${partner}` : `${partner} ${word}`);
    else
      lines.push({
        line: LINES[lines.length % LINES.length](word),
        rate: (TAKEN * counts.get(word)!) / 2 / later,
      });
  });

  const planted = texts.map(({ text, later }) => {
    if (!later) return text;
    const swapped = text.replace(WORD, (word) =>
      replacements.has(word) && random() < TAKEN ? replacements.get(word)! : word,
    );
    const sentences = swapped.split(/(?<=\.) /);
    for (const { line, rate } of lines)
      for (let copies = Math.floor(rate + random()); copies > 0; copies--)
        sentences.splice(Math.floor(random() * sentences.length), 0, `${line}.`);
    return sentences.join(" ");
  });
  return { texts: planted, decoys };
}
