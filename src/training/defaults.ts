import { DEFAULT_METHOD } from "./methods";
import type { Settings } from "./settings";
import { tokensIn } from "./text";
import type { CountedText } from "./training-set";
import { wordsWith } from "./vocabulary";

export const LEAST_DEFAULT_MIN_COUNT = 5;
/** The minimum counts that are offered, by default or to make a job fit. */
export const MIN_COUNTS = [LEAST_DEFAULT_MIN_COUNT, 10, 20, 50, 100, 200, 500, 1000];

const MOST_ROWS_A_PERIOD = 30_000;
const MOST_ROWS = 500_000;
/** A small corpus is read more often, towards this many words in all. */
const WORDS_TO_TRAIN_ON = 24e6;
/** From this many words, one pass is enough. */
const ONE_PASS = 100e6;

export function defaultSettings({ text, uses }: CountedText): Settings {
  const tokens = tokensIn(text);
  const minCount = MIN_COUNTS.find((least) => {
    const rows = uses.map((counts) => wordsWith(counts, least));
    return Math.max(...rows) <= MOST_ROWS_A_PERIOD && rows.reduce((a, b) => a + b) <= MOST_ROWS;
  });
  return {
    method: DEFAULT_METHOD,
    dimensions: tokens < 500_000 ? 48 : 100,
    window: 4,
    negatives: 5,
    minCount: minCount ?? MIN_COUNTS.at(-1)!,
    passes: Math.min(6, Math.max(tokens < ONE_PASS ? 2 : 1, Math.ceil(WORDS_TO_TRAIN_ON / tokens))),
    subsampling: 5e-3,
    iterations: 30,
    seed: 1,
  };
}

export interface Preset {
  label: string;
  settings: Partial<Settings>;
  /** The length of its periods. */
  years?: number;
}

/** Both papers used gensim, so what they leave unsaid is its default. */
export const PRESETS = {
  paper: {
    label: "Lin, Wan and Guo",
    settings: {
      method: "stable",
      dimensions: 300,
      window: 5,
      negatives: 5,
      passes: 5,
      subsampling: 1e-3,
      iterations: 30,
    },
    years: 10,
  },
  hengchen: {
    label: "Hengchen and colleagues",
    settings: {
      method: "align",
      dimensions: 300,
      window: 5,
      negatives: 5,
      passes: 5,
      subsampling: 1e-3,
      minCount: 100,
    },
    years: 20,
  },
} satisfies Record<string, Preset>;
