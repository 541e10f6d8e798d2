import { mean } from "simple-statistics";
import { growForest, votes } from "../../src/analyses/dating/forest";
import { documentVector } from "../../src/analyses/dating/forest-dater";
import type { Corpus } from "../../src/corpus/corpus";
import type { Embedding } from "../../src/model/embedding";
import { wordsOfText } from "../../src/corpus/words/reading";
import type { Sample } from "../evaluation/held-out-years";
import type { Truth } from "./prepare";

/** A fifth of the product's, which would take longer than most of the training. */
const TREES = 40;

/** The mean error in years of the paper's forest, which answers with its trees' mean year. */
export function datingError(
  embedding: Embedding,
  corpus: Corpus,
  { taught, passages }: Truth,
): number {
  const { periods } = embedding;
  const rowOf = ({ text }: Sample): Float32Array =>
    documentVector(
      embedding,
      wordsOfText(corpus, text).flatMap(({ word }) => word ?? []),
    );
  const labels = taught.map(({ year }) => periods.findIndex(({ to }) => to >= year));
  const trees = growForest({ rows: taught.map(rowOf), labels }, TREES, 1);
  const yearOf = (passage: Sample): number =>
    votes(trees, rowOf(passage), periods.length).reduce(
      (year, share, at) => year + (share * (periods[at].from + periods[at].to)) / 2,
      0,
    );
  return mean(passages.map((passage) => Math.abs(yearOf(passage) - passage.year)));
}
