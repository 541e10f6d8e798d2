import { ROBUSTNESS_METHOD } from "../../analyses/change/robustness";

/**
 * By the command that repeats it: the method of an analysis whose results a study does not keep, so
 * that the model's methods paragraph cannot know of it.
 */
export const ANALYSIS_METHODS = new Map([
  [
    "groups",
    "Groups were compared within each period that has both, by the distance between their average uses with sampling noise taken out, and a 95% interval. A difference was tested by permuting within periods, and convergence by the slope of a line through the squared distances. Each comparison was repeated without each of its largest members.",
  ],
  [
    "axis",
    "An axis runs between the means of its poles' vectors, averaged over all periods. Each use was placed on it by the ten words on each side, in standard deviations from the average passage; emotions are the shares of those words in each category of a lexicon. Bands are 90% intervals by the jackknife over documents, and a word's trend was tested against that of the texts as a whole.",
  ],
  [
    "new-words",
    "New, lost, rising and falling words were found by the clearest step in each word's frequency between the periods before a date and those from it on. They are ranked by the ratio of the two frequencies less three standard errors, which allow for uses coming in bursts, and are listed at a false discovery rate of 0.05.",
  ],
  ["robustness", ROBUSTNESS_METHOD],
]);
