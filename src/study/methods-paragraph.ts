import { version } from "../../package.json";
import type { ReadingChoices } from "../corpus/choices";
import type { Division, Period } from "../corpus/periods";
import { methodOf } from "../training/methods";
import type { NumericSetting } from "../training/settings";
import type { Model, Training } from "./model";

export interface Methods {
  paragraph: string;
  /** The works that the paragraph cites, in alphabetical order. */
  references: string[];
}

export interface MethodsFacts {
  name: string;
  model: Model;
  /** Absent for imported vectors. */
  choices?: ReadingChoices;
  /** Which analyses the study holds results of. */
  analyses: { changes: boolean; epochs: boolean };
}

/** By the citation as it stands in the text. */
const WORKS = {
  "Benjamini and Hochberg, 1995":
    "Benjamini, Y. and Hochberg, Y. (1995). Controlling the false discovery rate: a practical and powerful approach to multiple testing. Journal of the Royal Statistical Society B, 57(1), 289–300.",
  "Popescu and Strapparava, 2013":
    "Popescu, O. and Strapparava, C. (2013). Behind the times: detecting epoch changes using large corpora. Proceedings of IJCNLP 2013.",
  "Rodriguez, Spirling and Stewart, 2023":
    "Rodriguez, P. L., Spirling, A. and Stewart, B. M. (2023). Embedding regression: models for context-specific description and inference. American Political Science Review, 117(4), 1255–1274.",
};

const cite = (work: keyof typeof WORKS): string => `(${work})`;

const figure = (value: number): string =>
  value.toLocaleString("en", { maximumSignificantDigits: 15 });
const count = (value: number, one: string, many = `${one}s`): string =>
  `${figure(value)} ${value === 1 ? one : many}`;
const list = (items: string[], type?: "disjunction"): string =>
  new Intl.ListFormat("en-GB", { type }).format(items);

/** A paragraph for an article's methods section, from what the study itself has recorded. */
export function describeMethods({ name, model, choices, analyses }: MethodsFacts): Methods {
  const { periods, training } = model;
  const sentences = training
    ? [
        ...describeCorpus(name, periods, training.division),
        choices && describeReading(choices),
        ...describeTraining(training),
      ]
    : [
        `Word vectors for ${describePeriods(periods)} were imported (“${model.name}”) and explored with Wordtide ${version}.`,
        "[Cite the source of the vectors, and say how they were trained.]",
      ];
  const paragraph = [
    ...sentences,
    "Neighbours are ranked by cosine similarity.",
    analyses.changes &&
      `Change was tested by permutation on the contexts of each word's uses, after embedding regression ${cite("Rodriguez, Spirling and Stewart, 2023")}, with control of the false discovery rate ${cite("Benjamini and Hochberg, 1995")}.`,
    analyses.epochs &&
      `Epochs were sought in the frequencies of terms through time, building on earlier work ${cite("Popescu and Strapparava, 2013")}.`,
  ]
    .filter(Boolean)
    .join(" ");
  const works = { ...WORKS, ...(training && methodOf(training.settings).citation.works) };
  const cited = Object.entries(works).filter(([citation]) => paragraph.includes(citation));
  return { paragraph, references: cited.map(([, reference]) => reference).sort() };
}

function describePeriods(periods: Period[]): string {
  const labels = periods.map(({ label }) => label);
  const unbroken = periods.every(
    ({ from }, index) => index === 0 || from === periods[index - 1].to + 1,
  );
  const even = periods.every(({ from, to }) => to - from === periods[0].to - periods[0].from);
  const span =
    unbroken && even && labels.length > 3 ? `${labels[0]} to ${labels.at(-1)}` : list(labels);
  return `${count(periods.length, "period")} (${span})`;
}

function describeCorpus(name: string, periods: Period[], division: Division): (string | false)[] {
  const sizes = periods.map(({ tokens }) => tokens);
  const tokens = sizes.reduce((sum, size) => sum + size, 0);
  const documents = periods.reduce((sum, period) => sum + period.documents, 0);
  const range = `, of ${figure(Math.min(...sizes))} to ${count(Math.max(...sizes), "word")} each`;
  const filters = Object.entries(division.filters ?? {}).map(
    ([facet, values]) => `whose ${facet} is ${list(values, "disjunction")}`,
  );
  const excluded = division.excluded ?? [];
  const named = excluded.length <= 3 ? ` (${list(excluded)})` : "";
  return [
    `The corpus (“${name}”) has ${count(tokens, "word")} in ${count(documents, "document")}, and was divided into ${describePeriods(periods)}${periods.length > 1 ? range : ""}.`,
    filters.length > 0 && `It is limited to documents ${list(filters)}.`,
    excluded.length > 0 && `It leaves out ${count(excluded.length, "document")}${named}.`,
  ];
}

function describeReading(choices: ReadingChoices): string {
  const { phrases, merges } = choices;
  const steps = [
    choices.keepCase ? "case was kept" : "words were put in lower case",
    choices.splitAtBlankLines && "files were split into documents at blank lines",
    !choices.keepDuplicates && "any duplicate documents were dropped",
    !choices.keepLabels && "any speaker labels and stage directions were dropped",
    choices.lemmas && "lemmas were used where the files had them",
    choices.sentenceFilter && "short or garbled sentences were dropped",
    phrases.length > 0 && `${count(phrases.length, "phrase was", "phrases were")} joined`,
    merges.length > 0 && `spellings were merged by ${count(merges.length, "rule")}`,
  ];
  return `In reading it, ${list(steps.filter((step) => step !== false))}.`;
}

const SETTING_PHRASES: Partial<Record<NumericSetting, (value: number) => string>> = {
  dimensions: (value) => count(value, "dimension"),
  window: (value) => `a window of ${count(value, "word")}`,
  negatives: (value) => count(value, "negative sample"),
  subsampling: (value) => `a subsampling threshold of ${figure(value)}`,
  passes: (value) => count(value, "pass", "passes"),
  minCount: (value) => `a minimum of ${count(value, "use")} in a period`,
};

function describeTraining(training: Training): (string | false)[] {
  const { settings, backend, threads, history, ending } = training;
  const { citation, settings: used } = methodOf(settings);
  const machine = backend === "webgpu" ? "WebGPU" : `WebAssembly, ${count(threads, "thread")}`;
  const chosen = used.flatMap((setting) => SETTING_PHRASES[setting]?.(settings[setting]) ?? []);
  return [
    `Word vectors for each period were trained with Wordtide ${training.version} (${machine}; seed ${settings.seed}) by ${citation.estimator}, with ${list(chosen)}.`,
    citation.sentence,
    (ending && citation.ending?.(history, ending)) ??
      (ending === "stopped" && "Training was stopped early."),
  ];
}
