import type { Method } from "./method";
import { citing, SEPARATE_MODELS } from "./skip-gram";

export const independent: Method = {
  ...SEPARATE_MODELS,
  label: "Independent",
  summary:
    "Choose it for neighbours that owe nothing to other periods. They cannot be compared across time.",
  citation: citing(
    "The periods were trained separately and not aligned, so their vectors were not compared.",
  ),
  load: async () => (await import("../separate-models")).separateModels({}),
};
