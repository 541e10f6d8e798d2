import { wholeOf } from "../../corpus/read/sources/chunks";
import { InputError } from "../../ports/input-error";
import type { OnProgress } from "../../ports/task";
import type { Embedding } from "../embedding";
import { alignPeriods } from "../procrustes";
import { withReader } from "./byte-reader";
import { readWord2vec } from "./read-word2vec";
import { blaming, findPeriodFiles, type PeriodFile, type VectorInput } from "./vector-files";
import type { TableLimits, VectorTable } from "./vector-table";

/** Of all periods together. Aligning them takes as much again. */
const MOST_BYTES = 1.5e9;

export interface ImportOptions {
  /** Whether the periods' vectors can already be compared. If not, they are aligned. */
  sharedSpace: boolean;
  /** Keeps only the first words of each file, which by custom are the most frequent. */
  maxWords?: number;
}

function readTable(
  { path, open, vocabulary }: PeriodFile,
  limits: TableLimits,
): Promise<VectorTable> {
  return blaming(path, () =>
    withReader(open(), async (reader) => {
      if (!vocabulary) return readWord2vec(reader, limits);
      const { readHistWords } = await import("./read-histwords");
      return readHistWords(reader, await wholeOf(vocabulary.open()), limits);
    }),
  );
}

function omissions(path: string, { skipped }: VectorTable): string[] {
  const causes = [
    [skipped.repeated, "repeat an earlier word"],
    [skipped.undecodable, "have a word that is not UTF-8"],
  ] as const;
  return causes
    .filter(([rows]) => rows > 0)
    .map(([rows, cause]) => `${path}: Rows that ${cause} are left out (${rows}).`);
}

/** Files give no counts, but by Zipf's law a word's frequency goes as one over its rank. */
function byFrequency(lists: string[][]): string[] {
  const weights = new Map<string, number>();
  for (const words of lists)
    words.forEach((word, rank) => weights.set(word, (weights.get(word) ?? 0) + 1 / (rank + 1)));
  return [...weights].sort((a, b) => b[1] - a[1]).map(([word]) => word);
}

/** Reads a set of files, one for each period, as an embedding whose periods can be compared. */
export async function importVectors(
  inputs: VectorInput[],
  { sharedSpace, maxWords }: ImportOptions,
  onProgress?: OnProgress,
): Promise<{ embedding: Embedding; notices: string[] }> {
  const { periods: files, ignored } = await findPeriodFiles(inputs);
  const notices = ignored.map((path) => `${path}: It holds no period's vectors, and is left out.`);
  const limits = { maxWords, bytes: MOST_BYTES / files.length };
  const steps = files.length + (sharedSpace ? 0 : 1);
  const tables: Pick<VectorTable, "dimensions" | "words" | "vectors">[] = [];
  for (const file of files) {
    onProgress?.({ task: `Reading ${file.label}`, done: tables.length / steps });
    const table = await readTable(file, limits);
    const { dimensions, words, vectors } = table;
    if (tables.length > 0 && dimensions !== tables[0].dimensions)
      throw new InputError(
        `${files[0].path} has ${tables[0].dimensions} dimensions and ${file.path} has ${dimensions}. All periods need the same number.`,
      );
    notices.push(...omissions(file.path, table));
    tables.push({ dimensions, words, vectors });
  }

  const words = byFrequency(tables.map((table) => table.words));
  if (words.length === 0) throw new InputError("The files hold no word with a vector.");
  const ids = new Map(words.map((word, id) => [word, id]));
  const periods = files.map(({ label, from, to }, index) => ({
    ...{ label, from, to, documents: 0, tokens: 0 },
    words: Int32Array.from(tables[index].words, (word) => ids.get(word)!),
    counts: new Uint32Array(tables[index].words.length),
    stable: new Uint8Array(tables[index].words.length),
    vectors: tables[index].vectors,
  }));
  const embedding = { dimensions: tables[0].dimensions, words, aligned: sharedSpace, periods };
  if (sharedSpace) return { embedding, notices };
  onProgress?.({ task: "Aligning the periods", done: files.length / steps });
  return { embedding: alignPeriods(embedding), notices };
}
