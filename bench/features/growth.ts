// Corpora of other shapes and sizes, made from the words of a real one.
import { appendFileSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { findFiles } from "../../src/cli/find-files";
import { printLine, printTable } from "../../src/cli/output";
import { range } from "../../src/numeric/indices";
import { seededRandom } from "../../src/numeric/random";
import { withStudy } from "../../src/platform/node/studies";
import { toCsv } from "../../src/ports/csv";
import { cellsOf, COSTS, timed } from "./commands";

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

const [ROWS, YEARS, ROUNDS] = [1_000_000, 100, 3];

/** Counts a million rows of four words, and the same words in a hundred files. */
export async function timeRows(corpus: string, folder: string): Promise<void> {
  const words = wordsOf(corpus, ROWS * 4);
  const rows = range(0, ROWS).map((row) => words.slice(row * 4, row * 4 + 4).join(" "));
  const [table, files] = [join(folder, "rows.csv"), join(folder, "years")];
  writeFileSync(
    table,
    toCsv([["year", "text"], ...rows.map((text, row) => [1900 + (row % YEARS), text])]),
  );
  mkdirSync(files, { recursive: true });
  for (const year of range(0, YEARS))
    writeFileSync(
      join(files, `${1900 + year}.txt`),
      range(0, ROWS / YEARS)
        .map((at) => rows[at * YEARS + year])
        .join("\n"),
    );
  const turns = range(0, ROUNDS).flatMap(() =>
    Object.entries({ table, files }).map(([name, path]) => [
      name,
      ...cellsOf(timed("count", path, "--word", words[0])),
    ]),
  );
  printTable(["count", ...COSTS], turns);
}

const [DOCUMENT_WORDS, RUN_WORDS, FILE_DOCUMENTS] = [600, 12, 5000];
/** Of words. Nearly all are then new, so the vocabulary grows without end, as that of raw OCR does. */
const MISREAD = 0.003;

/** Trains on ever more articles, each made of runs of words from all over the corpus. */
export async function timeGrowth(
  corpus: string,
  folder: string,
  millions: number[],
): Promise<void> {
  const words = wordsOf(corpus, 10_000_000);
  const random = seededRandom(1);
  const pick = (count: number): number => Math.floor(random() * count);
  const letter = (): string => String.fromCharCode(97 + pick(26));
  const runs = range(0, Math.floor(words.length / RUN_WORDS)).map((run) =>
    words.slice(run * RUN_WORDS, (run + 1) * RUN_WORDS).join(" "),
  );
  const run = (): string =>
    runs[pick(runs.length)] +
    (random() < MISREAD * RUN_WORDS
      ? ` ${letter()}${words[pick(words.length)]}${letter()}${letter()}${letter()}`
      : "");
  const [texts, study] = [join(folder, "articles"), join(folder, "grown.wordtide")];
  mkdirSync(texts, { recursive: true });
  let files = 0;
  for (const size of millions) {
    for (; files * FILE_DOCUMENTS * DOCUMENT_WORDS < size * 1e6; files++) {
      const lines = range(0, FILE_DOCUMENTS).map(() =>
        JSON.stringify({
          year: 1900 + pick(80),
          text: range(0, DOCUMENT_WORDS / RUN_WORDS)
            .map(run)
            .join(" "),
        }),
      );
      appendFileSync(
        join(
          texts,
          `part-${files.toString(26).replace(/\d/g, (digit) => "qrstuvwxyz"[+digit])}.jsonl`,
        ),
        lines.join("\n"),
      );
    }
    const cost = timed(
      "train",
      texts,
      "--out",
      study,
      "--force",
      "--passes",
      "1",
      "--iterations",
      "2",
    );
    const { documents, counts } = await withStudy({ file: study }, (open) => open.study.corpus());
    const [seconds, cpu, peak] = cellsOf(cost);
    printLine(
      `${size} million words, ${documents.length} documents, ${counts.length} different words: ${seconds} s, ${cpu} s of CPU, ${peak} MB, and a study of ${(statSync(study).size / 1e6).toFixed(0)} MB.`,
    );
  }
  rmSync(texts, { recursive: true });
}
