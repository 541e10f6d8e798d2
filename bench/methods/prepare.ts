import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { readTextFile } from "../../src/corpus/read/text-file";
import { testFiles } from "../../src/corpus/test-corpus";
import { groupBy, range } from "../../src/numeric/indices";
import { seededRandom, shuffle } from "../../src/numeric/random";
import { saveStudy, withStudy } from "../../src/platform/node/studies";
import { holdOutYears, passageOf, type Sample } from "../evaluation/held-out-years";
import type { Swap } from "../evaluation/planted";

const PAIRS = 50;
/** That a swapped word has in each of the two decades. */
const USES = { least: 30, most: 300 };
/** Passages from which dating is learnt. */
const TAUGHT = 1500;
const WORD = /(?<![\p{L}'’-])\p{Ll}{4,}(?![\p{L}'’-])/gu;

/** What is known of a prepared corpus. Its study lies beside it. */
export interface Truth {
  swaps: Swap[];
  /** The two that are compared: the largest that lie 30 years apart. Words are swapped from halfway. */
  decades: number[];
  /** From the study's years, and from years that it lacks. */
  taught: Sample[];
  passages: Sample[];
}

export const studyIn = (folder: string): string => join(folder, "study.wordtide");

export async function truthIn(folder: string): Promise<Truth> {
  return JSON.parse(await readFile(join(folder, "truth.json"), "utf8"));
}

/** Pairs of equally frequent words, which swap from 30% to all of their uses. */
function chooseSwaps(sides: string[][], onset: number): Swap[] {
  const [before, after] = sides.map((texts) => {
    const counts = new Map<string, number>();
    for (const text of texts)
      for (const word of text.match(WORD) ?? []) counts.set(word, (counts.get(word) ?? 0) + 1);
    return counts;
  });
  const usesOf = (word: string): number[] => [before.get(word)!, after.get(word) ?? 0];
  const usable = [...before.keys()]
    .filter((word) => usesOf(word).every((uses) => uses >= USES.least && uses <= USES.most))
    .sort((a, b) => after.get(a)! - after.get(b)!);
  return shuffle(range(0, usable.length >> 1), seededRandom(1))
    .slice(0, PAIRS)
    .flatMap((pair, at) =>
      [0, 1].map((side) => ({
        word: usable[2 * pair + side],
        partner: usable[2 * pair + 1 - side],
        share: 0.3 + (0.7 * at) / (PAIRS - 1),
        onset: String(onset),
      })),
    );
}

/** Holds out every fifth year and plants changes in the rest, so that one training answers every question. */
export async function prepare(corpus: string, period: number, folder: string): Promise<void> {
  const { training, passages } = await holdOutYears(corpus);
  const years: [number, string][] = [];
  for (const file of training) years.push([parseInt(file.path), await readTextFile(file)]);
  const decades = groupBy(years, ([year]) => year - (year % 10));
  const sidesOf = (decade: number): string[][] =>
    [decade - 20, decade + 10].map((each) => (decades.get(each) ?? []).map(([, text]) => text));
  const sizeOf = (decade: number): number =>
    Math.min(...sidesOf(decade).map((texts) => texts.reduce((sum, { length }) => sum + length, 0)));
  const onset = [...decades.keys()].reduce((a, b) => (sizeOf(b) > sizeOf(a) ? b : a));

  const swaps = chooseSwaps(sidesOf(onset), onset);
  const swapOf = new Map(swaps.map((swap) => [swap.word, swap]));
  const random = seededRandom(2);
  const swapped = (word: string): string => {
    const swap = swapOf.get(word);
    return swap && random() < swap.share ? swap.partner : word;
  };
  const documents = years.flatMap(([year, text]) =>
    (year < onset ? text : text.replace(WORD, swapped))
      .split("\n\n")
      .map((one): [number, string] => [year, one]),
  );
  const documentsOf = [...groupBy(documents, ([year]) => year).values()];
  const taught = range(0, TAUGHT).map((at): Sample => {
    const own = documentsOf[at % documentsOf.length];
    const [year, text] = own[Math.floor(random() * own.length)];
    return { year, text: passageOf(text.split(/\s+/), random) };
  });
  const truth: Truth = { swaps, decades: [onset - 20, onset + 10], taught, passages };
  await withStudy({}, async (services) => {
    await services.corpus.add(testFiles(documents));
    await services.corpus.setDivision({ years: period });
    await saveStudy(services, studyIn(folder), { force: true });
  });
  await writeFile(join(folder, "truth.json"), JSON.stringify(truth));
}
