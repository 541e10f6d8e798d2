// Corpora of other shapes and sizes, made from the words of a real one.
import { mkdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { median } from "simple-statistics";
import { printLine, printTable } from "../../src/cli/output";
import { wordAt } from "../../src/corpus/words/word-ids";
import { range } from "../../src/numeric/indices";
import { withStudy } from "../../src/platform/node/studies";
import { toCsv } from "../../src/ports/csv";
import { wordsOf, writeArticles } from "./articles";
import { cellsOf, COSTS, timed } from "./commands";

const [ROWS, YEARS, ROUNDS] = [1_000_000, 100, 5];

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
  const rounds = range(0, ROUNDS).map(() =>
    [table, files].map((path) => timed("count", path, "--word", words[0])),
  );
  const middle = (of: (table: number, files: number) => number): string[] =>
    (["seconds", "cpuSeconds", "megabytes"] as const).map((measure) =>
      median(rounds.map(([table, files]) => of(table[measure], files[measure]))).toFixed(2),
    );
  printTable(
    [`count, median of ${ROUNDS}`, ...COSTS],
    [
      ["a million rows", ...middle((table) => table)],
      [`${YEARS} files`, ...middle((_, files) => files)],
      ["ratio", ...middle((table, files) => table / files)],
    ],
  );
}

/** Trains on ever more articles, and asks each study for a word's neighbours. */
export async function timeGrowth(
  corpus: string,
  folder: string,
  millions: number[],
): Promise<void> {
  const study = join(folder, "grown.wordtide");
  for (const size of millions) {
    const texts = await writeArticles(corpus, join(folder, "articles"), size * 1e6);
    const brief = ["--passes", "1", "--iterations", "2"];
    const train = timed("train", ...texts, "--out", study, "--force", ...brief);
    const grown = await withStudy({ file: study }, (open) => open.study.corpus());
    const neighbours = timed("neighbours", study, wordAt(grown, 300));
    printLine(
      `${size} million words, ${grown.documents.length} documents and ${grown.counts.length} different words make a study of ${(statSync(study).size / 1e6).toFixed(0)} MB.`,
    );
    printTable(
      ["command", ...COSTS],
      [
        ["train", ...cellsOf(train)],
        ["neighbours", ...cellsOf(neighbours)],
      ],
    );
  }
}
