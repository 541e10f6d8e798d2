import type { Method, NumericSetting } from "../../study/api/training";

const LABELS: Record<NumericSetting, [label: string, hint: string]> = {
  minCount: ["Minimum count", "Uses that a word needs in a period to have a vector there."],
  dimensions: ["Dimensions", "The length of a vector. More need more text, and more time."],
  window: ["Window", "Words on each side that count as context."],
  passes: ["Passes", "Times that the texts are read through."],
  iterations: ["Soft iterations", "At most. Refining ends sooner once the vectors settle."],
  negatives: ["Negative samples", "Random words that each real context is set against."],
  subsampling: ["Subsampling", "Words above this share of the text are thinned out."],
  seed: ["Seed", "The same seed gives the same model. Another tests for luck."],
};

/** The settings that bear on a method, with their names for people. */
export function settingsOf(
  method: Method,
): { setting: NumericSetting; label: string; hint: string }[] {
  return Object.entries(LABELS)
    .map(([setting, [label, hint]]) => ({ setting: setting as NumericSetting, label, hint }))
    .filter(({ setting }) => method.settings.includes(setting));
}
