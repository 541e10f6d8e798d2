import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { gunzipSync, gzip } from "node:zlib";
import { findFiles } from "../../src/cli/find-files";
import { range } from "../../src/numeric/indices";
import { seededRandom } from "../../src/numeric/random";

/** The first so many of a folder of plain texts, with their punctuation. */
export function wordsOf(corpus: string, most: number): string[] {
  let words: string[] = [];
  for (const { location } of findFiles([corpus])) {
    const bytes = readFileSync(location);
    words = words.concat(String(location.endsWith(".gz") ? gunzipSync(bytes) : bytes).split(/\s+/));
    if (words.length >= most) break;
  }
  return words.slice(0, most);
}

const [DOCUMENT_WORDS, RUN_WORDS, FILE_DOCUMENTS] = [600, 12, 5000];
/** Of words. Nearly all are then new, so the vocabulary grows without end, as that of raw OCR does. */
const MISREAD = 0.0035;

/** Letters, since a number in a name might be taken for a year. */
export function lettersOf(number: number): string {
  return String(number).replace(/\d/g, (digit) => "abcdefghij"[+digit]);
}

/**
 * Gives files of articles with so many words in all, each made of runs of words from all over the corpus.
 * More words start with the same files, and those that are there already are used again.
 */
export async function writeArticles(
  corpus: string,
  folder: string,
  size: number,
): Promise<string[]> {
  const paths = range(0, Math.ceil(size / FILE_DOCUMENTS / DOCUMENT_WORDS)).map((file) =>
    join(folder, `part-${lettersOf(file)}.jsonl.gz`),
  );
  if (paths.every(existsSync)) return paths;
  const words = wordsOf(corpus, 10_000_000);
  const random = seededRandom(1);
  const pick = (count: number): number => Math.floor(random() * count);
  const letter = (): string => String.fromCharCode(97 + pick(26));
  const escaped = (text: string): string => JSON.stringify(text).slice(1, -1);
  const runs = range(0, Math.floor(words.length / RUN_WORDS)).map((run) =>
    escaped(words.slice(run * RUN_WORDS, (run + 1) * RUN_WORDS).join(" ")),
  );
  const different = [...new Set(words)].filter((word) => /^[a-z]+$/.test(word));
  const misread = (): string => letter() + different[pick(different.length)] + letter() + letter();
  const run = (): string =>
    runs[pick(runs.length)] + (random() < MISREAD * RUN_WORDS ? ` ${misread()}` : "");
  const article = (): string =>
    `{"year":${1900 + pick(80)},"text":"${Array.from({ length: DOCUMENT_WORDS / RUN_WORDS }, run).join(" ")}"}`;

  mkdirSync(folder, { recursive: true });
  let writing: Promise<void> | undefined;
  for (const path of paths) {
    const lines = Array.from({ length: FILE_DOCUMENTS }, article).join("\n");
    await writing;
    writing = promisify(gzip)(lines, { level: 1, chunkSize: 1 << 24 }).then((packed) =>
      writeFile(path, packed),
    );
  }
  await writing;
  return paths;
}
