// Whether planted groups are told apart, on a study's own passages:
// node scripts/run.js bench/groups.ts STUDY.wordtide [RUNS]
import { mean } from "simple-statistics";
import { OVER_TIME } from "../src/analyses/change/comparison";
import { pOf } from "../src/analyses/change/word-test";
import { countsOf } from "../src/analyses/contexts/authors";
import { pickUses, REACH, type Sample, sampleQuery } from "../src/analyses/contexts/sample";
import { comparePair } from "../src/analyses/groups/pair";
import { range } from "../src/numeric/indices";
import { type Random, seededRandom, shuffle } from "../src/numeric/random";
import { withStudy } from "../src/platform/node/studies";
import { stopWordsOf } from "../src/study/services/source";
import { printMarkdown, share } from "./evaluation/markdown";

const [file, runs = "200"] = process.argv.slice(2);
const PERIODS = 6;
const LEAST_DOCUMENTS = 1200;
const EVERY_DOCUMENT = { unitsPerCell: 400, uses: 0, usesPerUnit: 6 };

const overTime = range(0, PERIODS).map((period) => ({
  period,
  year: 10 * period,
  documents: 0,
  tokens: 0,
}));
const paired = overTime.flatMap((cell) => [0, 1].map((group) => ({ ...cell, group })));

/** A made-up word's document: where it stands, and whether it has the second word's uses. */
interface Planted {
  cell: number;
  second: boolean;
}

/** Real documents' uses of two words, dealt out at random, so that no real change comes along. */
function plant(words: Sample[], documents: Planted[], random: Random): Sample {
  const decks = words.map(({ ends }) => shuffle([...ends.keys()], random));
  const parts = documents.map(({ second }) => {
    const [from, unit] = [words[+second], decks[+second].pop()!];
    return pickUses(from, range(from.ends[unit - 1] ?? 0, from.ends[unit])).words;
  });
  let end = 0;
  const ends = parts.map(({ length }) => (end += length / (2 * REACH)));
  return {
    words: Uint16Array.from(parts.flatMap((part) => [...part])),
    marks: new Uint8Array(end),
    units: [...documents.keys()],
    cells: documents.map(({ cell }) => cell),
    ends,
  };
}

type Course = (time: number) => number;
/** The share of the second group's documents that have the other meaning, and a group's documents. */
const CASES: [name: string, share: Course, documents: Course][] = [
  ["Converge: 80% to 0%, 40 documents", (time) => 0.8 * (1 - time), () => 40],
  ["Converge: 80% to 0%, 15 documents", (time) => 0.8 * (1 - time), () => 15],
  ["Converge: 50% to 0%, 80 documents", (time) => 0.5 * (1 - time), () => 80],
  ["Stay apart: 80%, 40 documents", () => 0.8, () => 40],
  ["Stay apart: 100%, 5 documents", () => 1, () => 5],
  ["Stay apart: 80%, from 5 documents to 80", () => 0.8, (time) => 5 + 75 * time],
  ["Never apart, 40 documents", () => 0, () => 40],
];

await withStudy({ file }, async ({ study, changes }) => {
  const { id } = study.model();
  const text = await study.text(id);
  const { design, words, calibration } = await changes.prepare(id, OVER_TIME);
  const { wide, ordinary, seed } = calibration!;
  const stop = await stopWordsOf(study, id);
  const spread = words.filter(
    ({ id, units }) =>
      !stop.has(text.corpus.words[id]) &&
      units.reduce((sum, count) => sum + Math.min(count, EVERY_DOCUMENT.unitsPerCell), 0) >=
        LEAST_DOCUMENTS,
  );
  if (spread.length < 2)
    throw new Error(`This needs words that are used in ${LEAST_DOCUMENTS} documents.`);
  const samples: Sample[] = [];
  for (const word of shuffle(spread, seededRandom(1)).slice(0, 60)) {
    const query = study.query(text, text.corpus.words[word.id]);
    const layout = { units: design.units, cells: design.cells.length };
    samples.push((await sampleQuery(text, query, layout, { budget: EVERY_DOCUMENT, seed })).sample);
  }
  const eachRun = <T>(run: (pair: Sample[], random: Random, at: number) => T): T[] =>
    range(0, Number(runs)).map((at) => {
      const random = seededRandom(2, at);
      return run(shuffle([...samples], random).slice(0, 2), random, at);
    });

  const findings = ["converge", "diverge", "apart", "shifting", "alike"];
  const rows = CASES.map(([name, shareAt, countAt]) => {
    const found = eachRun((pair, random, seed) => {
      const documents = paired.flatMap(({ period, group }, cell) => {
        const time = period / (PERIODS - 1);
        return range(0, Math.round(countAt(time))).map(() => ({
          cell,
          second: group === 1 && random() < shareAt(time),
        }));
      });
      const setting = {
        cells: paired,
        space: wide,
        floor: ordinary.length,
        seed,
        members: [...documents.keys()],
        names: [],
      };
      return comparePair(plant(pair, documents, random), setting).finding;
    });
    return [
      name,
      ...findings.map((one) => share(mean(found.map((finding) => +(finding === one))))),
    ];
  });
  printMarkdown("Groups", ["Planted", ...findings], rows);

  // Four authors a cell write five documents each, and one of the last cell's writes forty.
  const flagged = (
    cells: typeof overTime,
    isSecond: (author: number, cell: number) => boolean,
  ): string[] => {
    const ps = eachRun((pair, random, at) => {
      const last = 4 * cells.length - 1;
      const authors = range(0, last + 1).flatMap((author) =>
        range(0, author === last ? 40 : 5).map(() => author),
      );
      const documents = authors.map((author) => ({
        cell: author >> 2,
        second: isSecond(last - author, author >> 2),
      }));
      const sample = plant(pair, documents, random);
      const word = { id: at, ...countsOf(sample, cells.length) };
      return [false, true].map((byAuthor) =>
        pOf(word, sample, { cells, authors: Int32Array.from(authors), byAuthor }, calibration!),
      );
    });
    return [0, 1].map((by) => share(mean(ps.map((p) => +(p[by] < 0.05)))));
  };
  printMarkdown(
    "Authors",
    ["Planted", "Permuting documents", "Permuting authors"],
    [
      ["One author's habit, over time", ...flagged(overTime, (author) => author === 0)],
      ["One author's habit, between groups", ...flagged(paired, (author) => author === 0)],
      ["Nothing, over time", ...flagged(overTime, () => false)],
      ["All authors change", ...flagged(overTime, (_, cell) => cell >= PERIODS / 2)],
      ["All of one group differ", ...flagged(paired, (_, cell) => cell % 2 === 1)],
    ],
  );
});
