import type { Method } from "./method";
import { citing, SEPARATE_MODELS } from "./skip-gram";

export const independent: Method = {
  ...SEPARATE_MODELS,
  label: "Independent",
  summary:
    "Each period is trained alone and left so. You get neighbours, but no comparison across time.",
  citation: citing(
    "The periods were trained separately and not aligned, so their vectors were not compared.",
  ),
  load: async () => (await import("../separate-models")).separateModels({}),
};
