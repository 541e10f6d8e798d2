import type { Method } from "./method";
import { citing, SEPARATE_MODELS } from "./skip-gram";

export const align: Method = {
  ...SEPARATE_MODELS,
  label: "Aligned afterwards",
  summary:
    "Choose it to repeat HistWords, with millions of words a period. Each is trained alone, then turned to fit the one before.",
  citation: citing(
    "The periods were trained separately, and aligned by orthogonal Procrustes rotation (Hamilton, Leskovec and Jurafsky, 2016).",
    {
      "Hamilton, Leskovec and Jurafsky, 2016":
        "Hamilton, W. L., Leskovec, J. and Jurafsky, D. (2016). Diachronic word embeddings reveal statistical laws of semantic change. Proceedings of ACL 2016.",
    },
  ),
  load: async () => (await import("../separate-models")).separateModels({ procrustes: true }),
};
