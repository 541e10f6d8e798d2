import type { Kind } from "../../study/api/changes";

export const SIZE_MEANS =
  "How far apart the word’s contexts are on the two sides, with sampling noise taken out: 0 for the same contexts, and about 1 for those of two unrelated words.";

export const USUAL_MEANS =
  "The middle size among words that are about as frequent. In real texts every word drifts, so a word counts as changed only if its whole interval lies above this.";

export const Q_MEANS =
  "Whether chance could explain the difference, not whether it matters. Thousands of words are tested at once, so some look changed by luck. A word’s q is the share of false alarms to expect among the words with evidence at least as strong. A word differs by more than chance when its q is 0.05 or less.";

export const KIND_MEANS: Record<Kind, string> = {
  meaning:
    "Words that moved more than words like them, even without their phrases, names and boilerplate. Read the passages: a new subject can pass for a new sense. A question mark means that chance is not ruled out.",
  phrase: "Words that gained or lost a fixed phrase, while their other uses changed little.",
  name: "Names, and words that came to be used in names and titles or ceased to be.",
  topic:
    "Words that seem to keep their sense, but are used about other things or in another style.",
  noise: "Differences that come from boilerplate, scanning errors, a few documents or one author.",
};
