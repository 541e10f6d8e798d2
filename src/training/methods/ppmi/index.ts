import { align } from "../align";
import { COUNT_SENTENCE, FROM_COUNTS } from "../counts";
import type { Method } from "../method";

export const ppmi: Method = {
  ...FROM_COUNTS,
  label: "PPMI and SVD",
  summary:
    "Choose it for the quickest run, with no chance in it. It factorises each period's own counts, so it needs large periods.",
  stages: {
    count: "Counting which words stand together",
    factorise: "Factorising each period",
  },
  citation: {
    estimator:
      "truncated singular value decomposition of positive pointwise mutual information (Hamilton, Leskovec and Jurafsky, 2016)",
    sentence: `${COUNT_SENTENCE} Context counts were raised to the power 0.75, and singular values to the power 0.5. Each period was aligned to the mean of those before it by orthogonal Procrustes rotation.`,
    works: align.citation.works,
  },
  load: async () => (await import("./algorithm")).ppmiAndSvd,
};
