import { BREAK } from "../../corpus/corpus";
import { type ChunkPart, visitSpans } from "../../corpus/text/period-text";
import type { Store } from "../../ports/store";

/** How the uses of every word in a period spread over its documents. Columns of one table. */
export interface Tally {
  /** Word ids, rising. */
  words: Uint32Array;
  uses: Uint32Array;
  documents: Uint32Array;
  /** The document with the most uses, and how many it has. */
  largest: Uint32Array;
  largestUses: Uint32Array;
}

export interface Spread {
  uses: number;
  documents: number;
  largest?: { document: number; uses: number };
}

export async function tallyPeriod(
  store: Store,
  parts: ChunkPart[],
  vocabulary: number,
): Promise<Tally> {
  const [uses, documents, largest, largestUses, running] = Array.from(
    { length: 5 },
    () => new Uint32Array(vocabulary),
  );
  const lastSeenIn = new Int32Array(vocabulary).fill(-1);
  await visitSpans(store, parts, (tokens, span) => {
    for (let at = span.start; at < span.end; at++) {
      const word = tokens[at];
      if (word === BREAK) continue;
      if (lastSeenIn[word] !== span.document) {
        lastSeenIn[word] = span.document;
        documents[word]++;
        running[word] = 0;
      }
      uses[word]++;
      if (++running[word] > largestUses[word]) {
        largestUses[word] = running[word];
        largest[word] = span.document;
      }
    }
  });
  const words = uses.map((_, word) => word).filter((word) => uses[word] > 0);
  const used = (column: Uint32Array): Uint32Array => words.map((word) => column[word]);
  return {
    words,
    uses: used(uses),
    documents: used(documents),
    largest: used(largest),
    largestUses: used(largestUses),
  };
}

export function spreadOf(tally: Tally, word: number): Spread {
  let [low, high] = [0, tally.words.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (tally.words[middle] < word) low = middle + 1;
    else high = middle;
  }
  if (tally.words[low] !== word) return { uses: 0, documents: 0 };
  return {
    uses: tally.uses[low],
    documents: tally.documents[low],
    // A shared copy may withhold it.
    largest:
      tally.largestUses[low] > 0
        ? { document: tally.largest[low], uses: tally.largestUses[low] }
        : undefined,
  };
}
