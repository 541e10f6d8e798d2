import type { Corpus } from "../../corpus/corpus";
import { hashOfText } from "../../corpus/identity";
import type { SourceFile } from "../../corpus/read/catalogue";
import { textsOf } from "../../corpus/read/text-table";
import { countGroups } from "../../corpus/text/counts";
import { byDocument } from "../../corpus/text/partition";
import type { Embedding } from "../../model/embedding";
import { exactBytes } from "../../model/stored-rows";
import { parseKey } from "../../ports/keys";
import { type Bytes, encodeRecord } from "../../ports/store";
import type { Task } from "../../ports/task";
import type { Manifest } from "../manifest";
import type { OpenStudy } from "../open-study";

/** What a `.wordtide` file is to hold. */
export interface Copy {
  manifest: Manifest;
  /** A stored part as it goes in, packed or not. Undefined if it stays out. */
  part(key: string): Promise<Bytes | undefined>;
  /** Parts that only the copy has. */
  made?: Map<string, Bytes>;
}

export function corporaOf({ corpus, models }: Manifest): string[] {
  const ids = [corpus, ...models.map(({ training }) => training?.corpus)];
  return [...new Set(ids)].filter((id) => id !== undefined);
}

const readingOf = (key: string): string => parseKey(key)!.names[0];

/** By document of a model's corpus: whether its file has since been removed from the study. */
export function removedFrom({ documents }: Corpus, files: SourceFile[]): boolean[] {
  const texts = new Set(
    files.flatMap(({ texts }) => Array.from(textsOf(texts), ({ pieces }) => hashOfText(pieces))),
  );
  // Another encoding or column gives a file other texts, but it is still in the study.
  const reread = files.filter(
    ({ original, texts }) =>
      original?.keys[0] &&
      !texts.blocks.some((block) => readingOf(block) === readingOf(original.keys[0])),
  );
  const paths = new Set(reread.map(({ path }) => path));
  return documents.map(({ text, file }) => !texts.has(text) && !paths.has(file));
}

/** By word: its uses in these documents. */
export async function usesIn(
  { pool }: OpenStudy,
  corpus: Corpus,
  isCounted: boolean[],
  task?: Task,
): Promise<Uint32Array> {
  if (isCounted.every(Boolean)) return corpus.counts;
  const units = byDocument(
    corpus,
    isCounted.map((counted) => (counted ? 0 : -1)),
  );
  return (await countGroups(pool, units, 1, { of: corpus.counts.length }, task))[0].uses;
}

/** A part of a model without some words: its list of words, or one period's vectors. */
export function embeddingPart(
  { words, dimensions, aligned, periods }: Embedding,
  isKept: (word: string) => boolean,
  period?: number,
): Bytes {
  let next = 0;
  const places = words.map((word) => (isKept(word) ? next++ : -1));
  const keeps = (own: Int32Array, row: number): boolean => places[own[row]] >= 0;
  if (period !== undefined) {
    const { words: own, vectors } = periods[period];
    const isLeft = (_: number, at: number): boolean => keeps(own, Math.floor(at / dimensions));
    return exactBytes(next === words.length ? vectors : vectors.filter(isLeft), dimensions);
  }
  const headers = periods.map((header) => {
    const isLeft = (_: number, row: number): boolean => keeps(header.words, row);
    return {
      ...header,
      vectors: undefined,
      words: header.words.filter(isLeft).map((word) => places[word]),
      counts: header.counts.filter(isLeft),
      stable: header.stable.filter(isLeft),
    };
  });
  return encodeRecord({ dimensions, words: words.filter(isKept), aligned, periods: headers });
}
