import { bytesOf } from "../../ports/store";
import type { Embedding, PeriodVectors } from "../embedding";

export const VECTOR_FORMATS = ["text", "binary"] as const;
export type VectorFormat = (typeof VECTOR_FORMATS)[number];

export const EXTENSIONS = { text: "txt", binary: "bin" };

const BLOCK_ROWS = 1024;

export function vectorFileName(period: { label: string }, format: VectorFormat): string {
  return `${period.label}.${EXTENSIONS[format]}`;
}

/** The format has no room for blanks, so phrases take underscores: more, if that spelling is taken. */
function spellings(words: string[]): string[] {
  const taken = new Set(words);
  return words.map((word) => {
    if (!/[ \t\r\n]/.test(word)) return word;
    let joined = word.replace(/[ \t\r\n]/g, "_");
    while (taken.has(joined)) joined += "_";
    taken.add(joined);
    return joined;
  });
}

/** One period in word2vec's format, most frequent word first. Either format keeps every bit. */
export function writeWord2vec(
  embedding: Embedding,
  period: PeriodVectors,
  format: VectorFormat,
): Blob {
  const { dimensions } = embedding;
  const words = spellings(embedding.words);
  const rows = period.words.length;
  const blocks: BlobPart[] = [`${rows} ${dimensions}\n`];
  for (let first = 0; first < rows; first += BLOCK_ROWS) {
    const parts: BlobPart[] = [];
    let lines = "";
    for (let row = first; row < Math.min(rows, first + BLOCK_ROWS); row++) {
      const word = words[period.words[row]];
      const vector = period.vectors.subarray(row * dimensions, (row + 1) * dimensions);
      if (format === "binary") parts.push(`${word} `, bytesOf(vector).slice(), "\n");
      // Nine digits tell any two 32-bit floats apart.
      else lines += `${word} ${Array.from(vector, (value) => value.toPrecision(9)).join(" ")}\n`;
    }
    blocks.push(new Blob([...parts, lines]));
  }
  return new Blob(blocks);
}
