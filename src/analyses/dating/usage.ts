import { byDocument } from "../../corpus/text/partition";
import type { Text } from "../../corpus/text/text";
import type { Task } from "../../ports/task";

/** How often each term occurs in each slot, as sparse rows. It holds nothing of the terms' order. */
export interface CountTable {
  terms: string[];
  /** Term t has the entries from `offsets[t]` up to `offsets[t + 1]`. */
  offsets: Uint32Array;
  slots: Uint8Array;
  counts: Uint32Array;
}

export interface Usage {
  words: CountTable;
  /** The letter sequences of the rare words, which show spelling habits and OCR's faults. */
  letters: CountTable;
  /** The words before this one are common enough to speak for themselves. */
  firstRare: number;
}

const MOST_WORDS = 100_000;
const MOST_SEQUENCES = 100_000;
const RARE_BELOW = 30;

/** The runs of three and four characters in a word, its two ends counted as characters. */
export function letterSequences(word: string): string[] {
  const marked = ["<", ...word, ">"];
  const sequences: string[] = [];
  for (let i = 2; i < marked.length; i++) {
    const three = marked[i - 2] + marked[i - 1] + marked[i];
    sequences.push(three);
    if (i + 1 < marked.length) sequences.push(three + marked[i + 1]);
  }
  return sequences;
}

/** Word ids stay those of the corpus. A word that is unused, or not to be learnt, is "". */
export async function countUsage(
  text: Pick<Text, "corpus" | "count">,
  { slots, slotOf }: { slots: unknown[]; slotOf: Int32Array },
  isLearnt: (word: number) => boolean,
  task?: Task,
): Promise<Usage> {
  const { corpus } = text;
  const size = Math.min(MOST_WORDS, corpus.counts.length);
  const bySlot = await text.count(byDocument(corpus, slotOf), slots.length, { of: size }, task);
  const rows = bySlot.map(({ uses }) => uses);
  const words = corpus.words.slice(0, size).map((word, id) => {
    if (!isLearnt(id)) for (const row of rows) row[id] = 0;
    return rows.some((row) => row[id] > 0) ? word : "";
  });
  const table = compress(words, rows);
  const firstRare = corpus.counts.subarray(0, size).findLastIndex((n) => n >= RARE_BELOW) + 1;
  return { words: table, letters: countLetters(table, firstRare, slots.length), firstRare };
}

function countLetters(words: CountTable, firstRare: number, slots: number): CountTable {
  const ids = new Map<string, number>();
  const spelled = words.terms.slice(firstRare).map((word) =>
    letterSequences(word).flatMap((sequence) => {
      if (!ids.has(sequence) && ids.size < MOST_SEQUENCES) ids.set(sequence, ids.size);
      return ids.get(sequence) ?? [];
    }),
  );
  const counts = Array.from({ length: slots }, () => new Uint32Array(ids.size));
  spelled.forEach((sequences, rare) => {
    const word = firstRare + rare;
    for (let entry = words.offsets[word]; entry < words.offsets[word + 1]; entry++)
      for (const id of sequences) counts[words.slots[entry]][id] += words.counts[entry];
  });
  return compress([...ids.keys()], counts);
}

/** `dense` is by slot, then term. */
function compress(terms: string[], dense: Uint32Array[]): CountTable {
  let entries = 0;
  for (const row of dense) for (let i = 0; i < row.length; i++) if (row[i] > 0) entries++;
  const offsets = new Uint32Array(terms.length + 1);
  const [slots, counts] = [new Uint8Array(entries), new Uint32Array(entries)];
  let entry = 0;
  for (let term = 0; term < terms.length; term++) {
    for (let slot = 0; slot < dense.length; slot++) {
      if (dense[slot][term] === 0) continue;
      slots[entry] = slot;
      counts[entry++] = dense[slot][term];
    }
    offsets[term + 1] = entry;
  }
  return { terms, offsets, slots, counts };
}
