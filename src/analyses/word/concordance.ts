import type { CorpusDocument } from "../../corpus/corpus";
import { facetOf } from "../../corpus/periods";
import { wordAt } from "../../corpus/text/contexts";
import { inTurns, sortedBy } from "../../corpus/text/order";
import type { Text } from "../../corpus/text/text";
import type { Uses } from "../../corpus/text/uses";
import { wordId } from "../../corpus/words/reading";
import type { Task } from "../../ports/task";
import { COLLOCATE_WINDOW, type Position, wordsAt } from "./collocates";

const SORTED_WORDS = 3;

/** `mixed` takes one use from each document in turn, at random, so that a few stand for all. */
export const ORDERS = ["date", "document", "left", "right", "mixed"] as const;
export type Order = (typeof ORDERS)[number] | { facet: string };

export interface Arrangement {
  order: Order;
  /** Keeps only the uses that have this word by them. */
  collocate?: { word: string; position: Position };
}

const collator = new Intl.Collator("en", { numeric: true });

/** Takes uses in the order of the text. Ties are in order of date. */
export async function arranged(
  text: Text,
  all: Uses,
  { order, collocate }: Arrangement,
  task?: Task,
): Promise<Uses> {
  const { documents, words } = text.corpus;
  let uses = all;
  if (collocate) {
    const contexts = await text.contexts(all, COLLOCATE_WINDOW, task);
    const word = wordId(text.corpus, collocate.word);
    uses = all.filter((use) => wordsAt(collocate.position, contexts, use).includes(word));
  }
  if (order === "mixed") return uses.pick(inTurns(uses));

  let sorted = uses.indices();
  const made = new Map<number, CorpusDocument>();
  const documentAt = (at: number): CorpusDocument =>
    made.get(at) ?? made.set(at, documents.at(at)).get(at)!;
  const byDocument = (compare: (a: CorpusDocument, b: CorpusDocument) => number): void => {
    sorted = sortedBy(
      sorted,
      (use) => uses.document(use),
      (a, b) => compare(documentAt(a), documentAt(b)),
    );
  };
  byDocument((a, b) => dayOf(a) - dayOf(b));
  if (order === "document") byDocument((a, b) => collator.compare(a.name, b.name));
  else if (typeof order === "object")
    byDocument((a, b) => collator.compare(facetOf(a, order.facet), facetOf(b, order.facet)));
  else if (order !== "date") {
    const contexts = await text.contexts(uses, SORTED_WORDS, task);
    for (let distance = SORTED_WORDS; distance > 0; distance--)
      sorted = sortedBy(
        sorted,
        (use) => wordAt(contexts, use, order === "left" ? -distance : distance),
        (a, b) => collator.compare(words[a] ?? "", words[b] ?? ""),
      );
  }
  return uses.pick(sorted);
}

function dayOf({ date }: CorpusDocument): number {
  return date.from * 10_000 + (date.month ?? 0) * 100 + (date.day ?? 0);
}
