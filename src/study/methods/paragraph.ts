import { version } from "../../../package.json";
import type { CloseReading } from "../../analyses/change/close-listing";
import type { Comparison } from "../../analyses/change/comparison";
import type { Inventory } from "../../analyses/senses/inventory";
import type { ReadingChoices } from "../../corpus/choices";
import { isSeeded, methodOf } from "../../training/methods";
import type { OwnFacet } from "../../corpus/own-facets";
import type { NumericSetting } from "../../training/settings";
import type { Model, Training } from "../model";
import {
  describeChanges,
  describeEpochs,
  describeReadings,
  describeSenses,
  type EpochAccount,
  WORKS,
} from "./analyses";
import { type CorpusAccount, describeCorpus, describePeriods, describeReading } from "./corpus";
import { describeFindings, describeOwnFacet } from "./findings";
import { asSentence, count, figure, list, type Sentence } from "./prose";

export interface Methods {
  /** Groups, axes, new words and robustness follow it, after blank lines. */
  paragraph: string;
  /** The works that the paragraph cites, in alphabetical order. */
  references: string[];
}

export interface MethodsFacts {
  name: string;
  model: Model;
  /** Absent for imported vectors. */
  corpus?: { choices: ReadingChoices; account: CorpusAccount };
  /** Those that the study holds results of. */
  comparisons: Comparison[];
  readings?: CloseReading[];
  epochs?: EpochAccount;
  inventories?: Inventory[];
  ownFacets?: OwnFacet[];
  /** The commands that repeat what else was found or pinned. */
  commands?: string[];
  /** Where the texts came from, in the user's words. */
  provenance?: string;
}

/** A paragraph for an article's methods section, from what the study itself has recorded. */
export function describeMethods({
  name,
  model,
  corpus,
  comparisons,
  readings = [],
  epochs,
  inventories = [],
  ownFacets = [],
  commands = [],
  provenance,
}: MethodsFacts): Methods {
  const { periods, training } = model;
  const sentences =
    training && corpus
      ? [
          ...describeCorpus({ name, periods, division: training.division }, corpus.account),
          ...describeReading(corpus.choices, corpus.account),
          ...describeTraining(training),
        ]
      : [
          `Word vectors for ${describePeriods(periods)} were imported (“${model.name}”) and explored with Wordtide ${version}.`,
          "[Cite the source of the vectors, and say how they were trained.]",
        ];
  const main = [
    asSentence(provenance),
    ...sentences,
    "Neighbours are ranked by cosine similarity.",
    ...ownFacets.map(describeOwnFacet),
    ...describeChanges(comparisons, periods),
    ...describeReadings(readings),
    ...describeSenses(inventories),
    ...(epochs ? describeEpochs(epochs, periods) : []),
  ]
    .filter(Boolean)
    .join(" ");
  const paragraph = [main, ...describeFindings(commands)].join("\n\n");
  const works = { ...WORKS, ...(training && methodOf(training.settings).citation.works) };
  const cited = Object.entries(works).filter(([citation]) => paragraph.includes(citation));
  return { paragraph, references: cited.map(([, reference]) => reference).sort() };
}

const SETTING_PHRASES: Partial<Record<NumericSetting, (value: number) => string>> = {
  dimensions: (value) => count(value, "dimension"),
  window: (value) => `a window of ${count(value, "word")}`,
  negatives: (value) => count(value, "negative sample"),
  subsampling: (value) => `a subsampling threshold of ${figure(value)}`,
  passes: (value) => count(value, "pass", "passes"),
  minCount: (value) => `a minimum of ${count(value, "use")} in a period`,
};

function describeTraining(training: Training): Sentence[] {
  const { settings, backend, threads, history, ending } = training;
  const { citation, settings: used } = methodOf(settings);
  const machine = backend === "webgpu" ? "WebGPU" : `WebAssembly, ${count(threads, "thread")}`;
  const seed = isSeeded(settings) ? `; seed ${settings.seed}` : "";
  const chosen = used.flatMap((setting) => SETTING_PHRASES[setting]?.(settings[setting]) ?? []);
  return [
    `Word vectors for each period were trained with Wordtide ${training.version} (${machine}${seed}) by ${citation.estimator}, with ${list(chosen)}.`,
    citation.sentence,
    (ending && citation.ending?.(history, ending)) ??
      (ending === "stopped" && "Training was stopped early."),
  ];
}
