import type { Method } from "./method";
import { citing, FROM_POOLED_START, POOLED_START_SENTENCE } from "./skip-gram";

const ENDINGS = {
  converged: "converged after",
  completed: "ran for",
  stopped: "was stopped early, after",
};

export const stable: Method = {
  ...FROM_POOLED_START,
  label: "Stable words",
  summary:
    "Choose it unless you have a reason not to: it follows changed words in small corpora and large. Periods start from one model of all the texts, and words that keep their neighbours tie them together.",
  citation: {
    ...citing(
      `${POOLED_START_SENTENCE}; the periods were then tied together by iterative stable information alignment (Lin, Wan and Guo, 2019), with its hard constraint extended to words that kept at least two of their ten nearest neighbours.`,
      {
        "Lin, Wan and Guo, 2019":
          "Lin, Z., Wan, X. and Guo, Z. (2019). Learning diachronic word embeddings with iterative stable information alignment. Proceedings of NLPCC 2019.",
      },
    ),
    ending(history, ending) {
      const soft = history.filter(({ stage }) => stage === "soft").length;
      return `Training ${ENDINGS[ending]} ${soft} soft iteration${soft === 1 ? "" : "s"}.`;
    },
  },
  load: async () => (await import("../pooled-start")).fromPooledStart({ constrained: true }),
};
