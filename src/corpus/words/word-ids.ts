import type { Corpus } from "../corpus";

/** A few words, or common ones, are sooner found by searching. Making the table costs about so many whole searches. */
const SEARCHES = 8;

/** A table of ids by hash: a tenth of a Map's memory, and without its limit of 16 million. Or the words searched so far. */
const tables = new WeakMap<string[], Int32Array | number>();

/** The slot that holds the word's id plus one, or else the empty one where it would go. */
function slotOf(slots: Int32Array, words: string[], word: string): number {
  let hash = 0x811c9dc5 | 0;
  for (let at = 0; at < word.length; at++) hash = Math.imul(hash ^ word.charCodeAt(at), 0x01000193);
  let slot = (hash ^ (hash >>> 15)) & (slots.length - 1);
  while (slots[slot] !== 0 && words[slots[slot] - 1] !== word)
    slot = (slot + 1) & (slots.length - 1);
  return slot;
}

function tableOf(words: string[]): Int32Array {
  const slots = new Int32Array(2 ** Math.ceil(Math.log2(words.length * 2 + 1)));
  for (let id = 0; id < words.length; id++) slots[slotOf(slots, words, words[id])] ||= id + 1;
  return slots;
}

type Words = Pick<Corpus, "words">;

const COMMONEST = 1 << 16;
/** While the rest are still one string. */
const commonest = new WeakMap<Words, string[]>();

/** Gives an object its `words`, from a word a line. Most questions need only the commonest, so the rest wait. */
export function withWords<T extends object>(owner: T, lines: string): Omit<T, "words"> & Words {
  let words: string[] | undefined;
  const result = {
    ...owner,
    get words(): string[] {
      commonest.delete(result);
      return (words ??= lines.split("\n"));
    },
  };
  commonest.set(result, lines.split("\n", COMMONEST));
  return result;
}

export function wordAt(among: Words, id: number): string {
  return commonest.get(among)?.[id] ?? among.words[id];
}

/** A word's place among some words, or -1. */
export function wordId(among: Words, word: string): number {
  const first = commonest.get(among);
  const id = first ? placeIn(first, word) : -1;
  return id >= 0 ? id : placeIn(among.words, word);
}

function placeIn(words: string[], word: string): number {
  let table = tables.get(words) ?? 0;
  if (typeof table === "number") {
    if (table < SEARCHES * words.length) {
      const id = words.indexOf(word);
      tables.set(words, table + (id < 0 ? words.length : id + 1));
      return id;
    }
    tables.set(words, (table = tableOf(words)));
  }
  return table[slotOf(table, words, word)] - 1;
}
