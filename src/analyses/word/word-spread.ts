import { byDocument } from "../../corpus/text/partition";
import type { Scope } from "../../corpus/text/scope";
import type { Text } from "../../corpus/text/text";
import { firstIndex } from "../../numeric/indices";
import { stepOf, type Task } from "../../ports/task";

/** How the uses of every word in a period spread over its documents. Columns of one table. */
export interface WordSpread {
  /** Word ids, rising. */
  words: Uint32Array;
  uses: Uint32Array;
  documents: Uint32Array;
  /** The document with the most uses, and how many it has. */
  largest: Uint32Array;
  largestUses: Uint32Array;
}

export async function wordSpreadOf(
  text: Text,
  period: number,
  scope?: Scope,
  task?: Task,
): Promise<WordSpread> {
  const groupOf = text.within(scope).periodOf.map((own) => (own === period ? 0 : -1));
  const cut = byDocument(text.corpus, groupOf);
  const [counts] = await text.count(cut, 1, { of: text.corpus.counts.length, spread: true }, task);
  const words = counts.uses.map((_, word) => word).filter((word) => counts.uses[word] > 0);
  const used = (column: Uint32Array): Uint32Array => words.map((word) => column[word]);
  return {
    words,
    uses: used(counts.uses),
    documents: used(counts.units),
    largest: used(counts.largest).map((unit) => cut.units.document[unit]),
    largestUses: used(counts.largestUses),
  };
}

export async function wordSpreadsOf(text: Text, task: Task): Promise<WordSpread[]> {
  const { length } = text.periods;
  const spreads: WordSpread[] = [];
  for (let period = 0; period < length; period++)
    spreads.push(
      await wordSpreadOf(text, period, {}, stepOf(task, period / length, (period + 1) / length)),
    );
  return spreads;
}

/** -1 for a word that the period does not use. */
export function rowIn({ words }: WordSpread, word: number): number {
  const row = firstIndex(words.length, (at) => words[at] >= word);
  return words[row] === word ? row : -1;
}

export function usesIn(spread: WordSpread, word: number): number {
  return spread.uses[rowIn(spread, word)] ?? 0;
}
