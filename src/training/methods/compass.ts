import type { Method } from "./method";
import { citing, FROM_POOLED_START, POOLED_START_SENTENCE } from "./skip-gram";

const { stages } = FROM_POOLED_START;

export const compass: Method = {
  ...FROM_POOLED_START,
  label: "Compass",
  summary: "Choose it to see what the stable words add: the same start, with no ties (TWEC).",
  // It keeps the schedule of `stable` but ties nothing, so it has no hard stage to speak of.
  stages: { ...stages, hard: stages.soft },
  citation: citing(
    `${POOLED_START_SENTENCE} as a compass (Di Carlo, Bianchi and Palmonari, 2019).`,
    {
      "Di Carlo, Bianchi and Palmonari, 2019":
        "Di Carlo, V., Bianchi, F. and Palmonari, M. (2019). Training temporal word embeddings with a compass. Proceedings of the AAAI Conference on Artificial Intelligence, 33(1), 6326–6334.",
    },
  ),
  load: async () => (await import("../pooled-start")).fromPooledStart({ constrained: false }),
};
