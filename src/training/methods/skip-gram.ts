// What the descriptors of the skip-gram methods share.
import type { NumericSetting } from "../settings";
import type { Citation, Method } from "./method";

const SETTINGS: NumericSetting[] = [
  "dimensions",
  "window",
  "negatives",
  "subsampling",
  "passes",
  "minCount",
  "seed",
];

export const POOLED_START_SENTENCE =
  "Every period started from one model of all periods pooled, and kept that model's context vectors";

export const FROM_POOLED_START = {
  stages: {
    pooled: "Learning from all periods together",
    unconstrained: "Fitting each period",
    hard: "Tying stable words together",
    soft: "Refining",
  },
  settings: [...SETTINGS, "iterations"],
  pooledStart: true,
} satisfies Partial<Method>;

export const SEPARATE_MODELS = {
  stages: { separate: "Learning one period at a time" },
  settings: SETTINGS,
  pooledStart: false,
} satisfies Partial<Method>;

export function citing(sentence: string, works: Citation["works"] = {}): Citation {
  return {
    estimator: "skip-gram with negative sampling (Mikolov et al., 2013)",
    sentence,
    works: {
      ...works,
      "Mikolov et al., 2013":
        "Mikolov, T., Sutskever, I., Chen, K., Corrado, G. and Dean, J. (2013). Distributed representations of words and phrases and their compositionality. Advances in Neural Information Processing Systems 26.",
    },
  };
}
