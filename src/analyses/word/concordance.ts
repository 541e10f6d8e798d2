import type { Corpus, CorpusDocument } from "../../corpus/corpus";
import { type ChunkPart, visitUses } from "../../corpus/text/period-text";
import { packUse, Uses } from "../../corpus/text/uses";
import { seededRandom, shuffle } from "../../numeric/random";
import type { Store } from "../../ports/store";
import { type Position, wordsAt, wordsBeside } from "./context";

const SORTED_WORDS = 3;

/** `mixed` takes one use from each document in turn, at random, so that a few stand for all. */
export const ORDERS = ["date", "document", "left", "right", "mixed"] as const;
export type Order = (typeof ORDERS)[number];

export interface UseSelection {
  parts: ChunkPart[];
  words: number[];
  /** Keeps only the uses that have this word by them. */
  collocate?: { word: number; position: Position };
  order: Order;
}

/** Every use of some words, in order. */
export interface Concordance {
  length: number;
  /** `end` is excluded. */
  places(start: number, end: number): Uses;
}

export async function concordanceOf(
  store: Store,
  corpus: Corpus,
  { parts, words, collocate, order }: UseSelection,
): Promise<Concordance> {
  const chunks: number[] = [];
  const positions: number[] = [];
  const documents: number[] = [];
  const context = Array.from({ length: SORTED_WORDS }, (): number[] => []);
  const step = order === "left" ? -1 : order === "right" ? 1 : undefined;
  await visitUses(store, parts, words, (tokens, at, span, chunk) => {
    if (collocate && !wordsAt(collocate.position, tokens, at, span).includes(collocate.word))
      return;
    chunks.push(chunk);
    positions.push(at);
    documents.push(span.document);
    if (!step) return;
    const beside = wordsBeside(tokens, at, span, step, SORTED_WORDS);
    context.forEach((column, distance) => column.push(beside[distance] ?? -1));
  });

  const collator = new Intl.Collator("en", { numeric: true });
  const source = (index: number): CorpusDocument => corpus.documents[index];
  let uses: Uint32Array = Uint32Array.from(chunks, (_, use) => use);
  if (order === "mixed") uses = inTurns(uses, documents);
  else if (order === "document")
    uses = sorted(uses, documents, (a, b) => collator.compare(source(a).name, source(b).name));
  else uses = sorted(uses, documents, (a, b) => dayOf(source(a)) - dayOf(source(b)));
  if (step)
    for (const column of context.reverse())
      uses = sorted(uses, column, (a, b) =>
        collator.compare(corpus.words[a] ?? "", corpus.words[b] ?? ""),
      );

  return {
    length: uses.length,
    places: (start, end) =>
      new Uses(
        Uint32Array.from(
          [...uses.subarray(start, end)].flatMap((use) =>
            packUse({ chunk: chunks[use], position: positions[use] }, 1, documents[use], [
              positions[use],
              positions[use] + 1,
            ]),
          ),
        ),
      ),
  };
}

function dayOf({ date }: CorpusDocument): number {
  return date.from * 10_000 + (date.month ?? 0) * 100 + (date.day ?? 0);
}

/** A stable sort of the uses by a column, which compares only the column's distinct values. */
function sorted(
  uses: Uint32Array,
  column: number[],
  compare: (a: number, b: number) => number,
): Uint32Array {
  const ranks = new Map([...new Set(column)].sort(compare).map((value, rank) => [value, rank]));
  return byRank(uses, (use) => ranks.get(column[use])!);
}

function inTurns(uses: Uint32Array, documents: number[]): Uint32Array {
  const turns = new Map<number, number>();
  return byRank(shuffle(uses, seededRandom(uses.length)), (use) => {
    const turn = turns.get(documents[use]) ?? 0;
    turns.set(documents[use], turn + 1);
    return turn;
  });
}

// Rank and position share one number, so that millions of uses sort with no comparator.
function byRank(uses: Uint32Array, rankOf: (use: number) => number): Uint32Array {
  const keys = new Float64Array(uses.length).map((_, at) => rankOf(uses[at]) * uses.length + at);
  keys.sort();
  return uses.map((_, at) => uses[keys[at] % uses.length]);
}
