import { TextDecoder } from "@exodus/bytes/encoding.js";
import type { Store } from "../../ports/store";
import type { Merge } from "../choices";
import type { Corpus } from "../corpus";
import { NEWLINE } from "../words/assembly/codes";
import { type ReadWord, readWords, wordId } from "../words/reading";
import { knownFrom } from "../words/sentence-filter";
import { merger } from "../words/spelling";
import type { ReadingRules } from "../words/word-reader";
import type { SourceFile } from "./catalogue";
import { textsOf } from "./text-table";

const PREVIEW_WORDS = 160;
const PREVIEW_LETTERS = 240;
const LISTED = 40;

export async function previewText(
  store: Store,
  file: SourceFile,
  rules: ReadingRules,
  corpus?: Corpus,
): Promise<ReadWord[]> {
  const piece = textsOf(file.texts).next().value?.pieces[0];
  if (!piece) return [];
  const text = (await store.get(piece.block)).subarray(
    piece.from,
    Math.min(piece.to, piece.from + 8000),
  );
  const least = knownFrom(corpus?.counts.reduce((sum, count) => sum + count, 0) ?? 0);
  const isKnown = corpus?.choices.sentenceFilter
    ? (word: string): boolean => corpus.counts[wordId(corpus, word)] >= least
    : undefined;
  return readWords(text, rules, isKnown).slice(0, PREVIEW_WORDS);
}

/** Shows the first place where encodings differ: that of the first byte outside ASCII. */
export async function previewEncodings(
  store: Store,
  file: SourceFile,
  encodings: string[],
): Promise<(string | null)[]> {
  let sample: Uint8Array = new Uint8Array(0);
  for (const key of file.original?.keys ?? []) {
    const part = await store.get(key);
    const first = part.findIndex((byte) => byte > 127 || byte === 0);
    if (first < 0 && sample.length > 0) continue;
    // What comes before it is ASCII, so any even position there is the start of a character.
    const start = Math.max(0, first - 60, part.lastIndexOf(NEWLINE, Math.max(0, first))) & ~1;
    sample = part.subarray(start, start + (1 << 16));
    if (first >= 0) break;
  }
  return encodings.map((encoding) => {
    try {
      const text = new TextDecoder(encoding, { fatal: true }).decode(sample, { stream: true });
      return text.includes("\0") ? null : text.trimStart().slice(0, PREVIEW_LETTERS);
    } catch {
      return null;
    }
  });
}

export interface MergePreview {
  words: number;
  uses: number;
  /** The commonest of those words. */
  examples: { from: string; to: string; count: number }[];
}

export function previewMerge({ words, counts, choices }: Corpus, merge: Merge): MergePreview {
  const respell = merger([merge], choices.keepCase);
  const preview: MergePreview = { words: 0, uses: 0, examples: [] };
  words.forEach((from, id) => {
    const to = respell(from);
    if (to === from) return;
    preview.uses += counts[id];
    if (preview.words++ < LISTED) preview.examples.push({ from, to, count: counts[id] });
  });
  return preview;
}
