// Exports a study's vectors, passes them through gensim, imports them, and compares neighbours:
// node scripts/run.js bench/round-trip.ts STUDY [PYTHON]
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { VECTOR_FORMATS, vectorFileName } from "../src/model/files/write-word2vec";
import { spaceOf, type WordSpace } from "../src/model/word-space";
import { withStudy } from "../src/platform/node/studies";

const WORDS_A_PERIOD = 100;
const [file, python = "python3"] = process.argv.slice(2);

const listed = (space: WordSpace, word: string, period: number): string[] =>
  space.neighbours(word, period).map((neighbour) => neighbour.word);

void withStudy({ file, skipTexts: true }, async ({ study, vectors }) => {
  const { id, periods } = study.model();
  const original = spaceOf(await study.embedding(id));
  for (const format of VECTOR_FORMATS) {
    const folder = mkdtempSync(join(tmpdir(), "round-trip-"));
    const [ours, theirs] = ["ours", "theirs"].map((name) => join(folder, name));
    for (const path of [ours, theirs]) mkdirSync(path);
    const names = periods.map((period) => vectorFileName(period, format));
    for (const [index, name] of names.entries()) {
      const blob = await vectors.exportPeriod(id, index, format);
      writeFileSync(join(ours, name), new Uint8Array(await blob.arrayBuffer()));
    }
    const printed = execFileSync(
      python,
      ["bench/round_trip.py", ours, theirs, `${WORDS_A_PERIOD}`],
      { maxBuffer: 1 << 28 },
    );
    const inGensim = JSON.parse(String(printed)) as Record<string, [string, string[]][]>;
    const files = names.map((path) => ({
      path,
      data: new Blob([readFileSync(join(theirs, path))]),
    }));
    rmSync(folder, { recursive: true });

    const asked = periods.flatMap(({ label }, period) =>
      inGensim[label].map(([word, found]) => ({ word, period, found })),
    );
    const report = (what: string, answer: (query: (typeof asked)[number]) => string[]): void => {
      const same = asked.filter(
        (query) => String(answer(query)) === String(listed(original, query.word, query.period)),
      );
      console.log(`${format}, ${what}: ${same.length} of ${asked.length} lists are the same`);
    };
    report("in gensim", ({ found }) => found);
    for (const sharedSpace of [true, false]) {
      const { model } = await vectors.import(files, { sharedSpace });
      const space = spaceOf(await study.embedding(model));
      report(sharedSpace ? "imported" : "imported and aligned", ({ word, period }) =>
        listed(space, word, period),
      );
    }
  }
});
