import type { Method } from "./method";
import { citing, SEPARATE_MODELS } from "./skip-gram";

export const update: Method = {
  ...SEPARATE_MODELS,
  label: "Updated in turn",
  summary:
    "Choose it if no later text may shape an earlier period. Each goes on from the one before, so old meanings linger.",
  citation: citing("Each period started from the vectors of the one before (Kim et al., 2014).", {
    "Kim et al., 2014":
      "Kim, Y., Chiu, Y.-I., Hanaki, K., Hegde, D. and Petrov, S. (2014). Temporal analysis of language through neural language models. Proceedings of the ACL 2014 Workshop on Language Technologies and Computational Social Science.",
  }),
  load: async () => (await import("../separate-models")).separateModels({ warmStart: true }),
};
