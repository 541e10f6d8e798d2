import type { Corpus } from "../corpus";

/** A command asks for a few words, mostly common ones, which a search from the start finds sooner. */
const SEARCHES = 8;

/** A table of ids by hash: a tenth of a Map's memory, and without its limit of 16 million. */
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

/** A word's place among some words, or -1. */
export function wordId({ words }: Pick<Corpus, "words">, word: string): number {
  let table = tables.get(words) ?? 0;
  if (typeof table === "number") {
    tables.set(words, (table = table < SEARCHES ? table + 1 : tableOf(words)));
    if (typeof table === "number") return words.indexOf(word);
  }
  return table[slotOf(table, words, word)] - 1;
}
