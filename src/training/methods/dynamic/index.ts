import { COUNT_SENTENCE, FROM_COUNTS } from "../counts";
import type { Method } from "../method";

export const dynamic: Method = {
  ...FROM_COUNTS,
  label: "Dynamic",
  summary:
    "Choose it for steady neighbours with no chance in them, or for single years. It ties every word across time, which in thin periods blurs a sudden change.",
  stages: {
    start: "Factorising all periods as one",
    count: "Counting which words stand together",
    sweep: "Fitting the tied periods",
  },
  citation: {
    estimator:
      "joint factorisation of the periods' matrices of positive pointwise mutual information (Yao et al., 2018)",
    sentence: `${COUNT_SENTENCE} From a factorisation of all periods pooled, block coordinate descent took 8 sweeps with λ = 10 and τ = γ = 50 (scaled down for matrices of norm under 1,000). Each word was tied to the nearest periods that had it, by τ across a decade and by half as much for each fourfold of time.`,
    works: {
      "Yao et al., 2018":
        "Yao, Z., Sun, Y., Ding, W., Rao, N. and Xiong, H. (2018). Dynamic word embeddings for evolving semantic discovery. Proceedings of the Eleventh ACM International Conference on Web Search and Data Mining, 673–681.",
    },
  },
  load: async () => (await import("./algorithm")).dynamicEmbeddings,
};
