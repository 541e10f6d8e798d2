import { execFileSync } from "node:child_process";
import { mode, sum } from "simple-statistics";
import type { Dating } from "../../src/analyses/dating/dating";
import { growForest, votes } from "../../src/analyses/dating/forest";
import { documentVector, TREES } from "../../src/analyses/dating/forest-dater";
import type { Corpus } from "../../src/corpus/corpus";
import { testFiles } from "../../src/corpus/test-corpus";
import { wordsOfText } from "../../src/corpus/words/reading";
import type { Embedding } from "../../src/model/embedding";
import { InputError } from "../../src/ports/input-error";
import { memoryStudy } from "../../src/study/memory-study";
import { type Answers, type Choice, crossValidate, GRAINS, type Item } from "./semeval";

/** An item that is refused, as the empty ones are, takes the greatest loss. */
const REFUSED = Infinity;

/** By grain and item: the classes that the baselines and the forest learn. */
function labelsOf(items: Item[]): number[][] {
  return GRAINS.map((_, grain) => items.map(({ choices }) => choices[grain].answer));
}

function greatest(values: ArrayLike<number>): number {
  return Array.from(values).indexOf(Math.max(...Array.from(values)));
}

export function commonestClass(items: Item[]): Promise<Answers> {
  return crossValidate(items, (training, tests) => {
    const commonest = labelsOf(training).map((labels) => mode(labels));
    return tests.map(() => commonest);
  });
}

export function tfidf(items: Item[], python: string): Promise<Answers> {
  const textsOf = (some: Item[]): string[] => some.map(({ text }) => text);
  return crossValidate(items, (training, tests) => {
    const job = { training: textsOf(training), labels: labelsOf(training), tests: textsOf(tests) };
    const script = ["bench/evaluation/tfidf_logistic.py"];
    return JSON.parse(execFileSync(python, script, { input: JSON.stringify(job) }).toString());
  });
}

/** The paper's classifier, over vectors that were trained on another corpus. */
export function forest(items: Item[], corpus: Corpus, embedding: Embedding): Promise<Answers> {
  const rowsOf = (some: Item[]): Float32Array[] =>
    some.map(({ text }) =>
      documentVector(
        embedding,
        wordsOfText(corpus, text).flatMap(({ word }) => word ?? []),
      ),
    );
  return crossValidate(items, (training, tests) => {
    const rows = rowsOf(training);
    const forests = labelsOf(training).map((labels) => ({
      trees: growForest({ rows, labels }, TREES, 1),
      classes: Math.max(...labels) + 1,
    }));
    return rowsOf(tests).map((row) =>
      forests.map(({ trees, classes }) => greatest(votes(trees, row, classes))),
    );
  });
}

function likeliest({ years }: Dating, { intervals }: Choice): number {
  const within = ({ from, to }: Choice["intervals"][number]): number =>
    sum(years.map(({ year, probability }) => (year >= from && year <= to ? probability : 0)));
  return greatest(intervals.map(within));
}

/** The product's default, given each training item as a document dated by its year. */
export function frequencies(items: Item[]): Promise<Answers> {
  return crossValidate(items, async (training, tests) => {
    const { corpus, dating } = memoryStudy();
    await corpus.add(testFiles(training.map(({ year, text }) => [year, text])));
    const answers: number[][] = [];
    for (const { text, choices } of tests) {
      const dated = await dating.date(text).catch((error: unknown) => {
        if (!(error instanceof InputError)) throw error;
      });
      answers.push(choices.map((choice) => (dated ? likeliest(dated, choice) : REFUSED)));
    }
    return answers;
  });
}
