import type { CloseReading } from "../../analyses/change/close-listing";
import type { Comparison } from "../../analyses/change/comparison";
import type { EpochChoices } from "../../analyses/epochs/choices";
import type { Timeline } from "../../analyses/epochs/timeline";
import { agreementOf } from "../../analyses/senses/agreement";
import { type Inventory, nameOf } from "../../analyses/senses/inventory";
import { FEWEST_CODES } from "../../analyses/senses/shares";
import { type Period, spoken } from "../../corpus/periods";
import { spanLabel, yearLabel } from "../../corpus/years";
import { groupBy } from "../../numeric/indices";
import { facetValue } from "./corpus";
import { count, list, type Sentence } from "./prose";

/** By the citation as it stands in the text. */
export const WORKS = {
  "Angelopoulos and others, 2023":
    "Angelopoulos, A. N., Bates, S., Fannjiang, C., Jordan, M. I. and Zrnic, T. (2023). Prediction-powered inference. Science, 382(6671), 669–674.",
  "Benjamini and Hochberg, 1995":
    "Benjamini, Y. and Hochberg, Y. (1995). Controlling the false discovery rate: a practical and powerful approach to multiple testing. Journal of the Royal Statistical Society B, 57(1), 289–300.",
  "Frermann and Lapata, 2016":
    "Frermann, L. and Lapata, M. (2016). A Bayesian model of diachronic meaning change. Transactions of the Association for Computational Linguistics, 4, 31–45.",
  "Popescu and Strapparava, 2013":
    "Popescu, O. and Strapparava, C. (2013). Behind the times: detecting epoch changes using large corpora. Proceedings of IJCNLP 2013.",
  "Rodriguez, Spirling and Stewart, 2023":
    "Rodriguez, P. L., Spirling, A. and Stewart, B. M. (2023). Embedding regression: models for context-specific description and inference. American Political Science Review, 117(4), 1255–1274.",
};

const cite = (work: keyof typeof WORKS): string => `(${work})`;

export function describeComparison(comparison: Comparison, periods: Period[]): string {
  const { unit, ...plain } = comparison;
  if (unit !== undefined)
    return `${describeComparison(plain, periods)}, permuting each ${unit} in place of each document`;
  if (comparison.kind === "time") return "across all periods";
  if (comparison.kind === "periods")
    return `between ${list(comparison.periods.map((period) => spoken(periods[period].label)))}`;
  const [first, second] = comparison.values.map(facetValue);
  const labels = comparison.periods?.map((period) => spoken(periods[period].label));
  return `between documents whose ${comparison.facet} is ${first} and those where it is ${second}, ${labels ? `in ${list(labels)}` : "period by period"}`;
}

export function describeChanges(comparisons: Comparison[], periods: Period[]): Sentence[] {
  if (comparisons.length === 0) return [];
  return [
    `Each word's uses were compared ${comparisons.map((one) => describeComparison(one, periods)).join("; ")}.`,
    "Uses in fixed phrases, names and repeated passages were set aside, and words were ranked by the distance between their mean contexts, with more weight for a slight move in a plain word or one of several senses. Each was judged against words of like frequency.",
    `Differences were tested by permutation on the contexts of the uses, after embedding regression ${cite("Rodriguez, Spirling and Stewart, 2023")}, with control of the false discovery rate ${cite("Benjamini and Hochberg, 1995")}.`,
  ];
}

export function describeReadings(readings: CloseReading[]): Sentence[] {
  return [...groupBy(readings, ({ encoder }) => encoder.digest).values()].map((own) => {
    const { name, base, digest } = own[0].encoder;
    const words = own.flatMap(({ words }) => words);
    const encoder = base
      ? `Wordtide's "${name}" encoder, which is ${base.repository} (revision ${base.revision.slice(0, 7)}) with an adapter distilled from a model of WordNet's senses`
      : `the encoder "${name}"`;
    return (
      words.length > 0 &&
      `For ${count(new Set(words.map(({ word }) => word)).size, "word")}, the difference was measured again on up to ${Math.max(...words.map(({ depth }) => depth))} uses a side with ${encoder} (files ${digest}).`
    );
  });
}

export interface EpochAccount {
  choices: EpochChoices;
  timeline: Timeline;
}

export function describeEpochs({ choices, timeline }: EpochAccount, periods: Period[]): Sentence[] {
  const { terms, dates, epochs, boundaries, counts, coarse, procedure } = timeline;
  const source = choices.ngrams ? "Google Books Ngram files" : "the study's texts";
  const years = spanLabel({ from: dates[0].from, to: dates.at(-1)!.to });
  const followed = count(terms.length, choices.terms ? "chosen term" : "frequent content word");
  const paper = cite("Popescu and Strapparava, 2013");
  const how =
    procedure === "paper"
      ? `A boundary was placed after each span of 20 years or more in which over half of the terms had a trend and at whose end over half changed, as in earlier work ${paper}.`
      : `Boundaries were placed by least-squares segmentation of all terms together, tested against shuffled dates, and the terms were tested at each as in earlier work ${paper}.`;
  const starts = boundaries.map(({ year, kind }) =>
    kind === "break" ? `${yearLabel(year)} (a break)` : yearLabel(year),
  );
  const isAdopted =
    boundaries.length > 0 &&
    String(periods.slice(1).map(({ from }) => from)) === String(boundaries.map(({ year }) => year));
  return [
    `Epochs were sought in the frequencies of ${followed} in ${source}, over ${count(dates.length, coarse ? "date" : "year")} with text (${years}).`,
    how,
    epochs.length !== counts.supported &&
      `The number of epochs was set to ${epochs.length}, where the evidence supported ${counts.supported}.`,
    starts.length > 0
      ? `${starts.length > 1 ? "New epochs begin" : "A new epoch begins"} in ${list(starts)}${isAdopted ? ", where the model's periods divide too" : ""}.`
      : "No boundary was found.",
  ];
}

export function describeSenses(inventories: Inventory[]): Sentence[] {
  if (inventories.length === 0) return [];
  const drawn = inventories.some(({ codes }) =>
    codes.some(({ random, stale }) => random && !stale),
  );
  const accounts = inventories.map((inventory) => {
    const live = inventory.codes.filter(({ stale }) => !stale);
    const random = live.filter((code) => code.random).length;
    const coded =
      live.length > 0
        ? `${count(live.length, "use was", "uses were")} coded, ${random} of them drawn at random`
        : "no use was coded";
    const { alpha, pairs = 0 } = agreementOf(inventory) ?? {};
    const second =
      alpha === undefined
        ? ""
        : `, and a second coder's ${pairs} agreed at a Krippendorff's alpha of ${alpha.toFixed(2)}`;
    const read = inventory.encoder ? `, read with the ${inventory.encoder} encoder too` : "";
    return `Of “${inventory.query.replace(/^@/, "")}” (${list(inventory.senses.map(nameOf))})${read}, ${coded}${second}.`;
  });
  const finders = new Set(
    inventories
      .filter(({ senses }) => senses.some(({ suggested }) => suggested.length > 0))
      .map(({ method }) =>
        method === "scan" ? `SCAN ${cite("Frermann and Lapata, 2016")}` : "spectral clustering",
      ),
  );
  return [
    "Each use of a word was given the sense whose examples had the nearest mean context.",
    finders.size > 0 && `The first examples were groups found by ${[...finders].join(" or by ")}.`,
    ...accounts,
    `Shares have 90% intervals that take documents as the unit${drawn ? `, and in periods with ${FEWEST_CODES} random codes or more were corrected by prediction-powered inference ${cite("Angelopoulos and others, 2023")}` : ""}.`,
  ];
}
