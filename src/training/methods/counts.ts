// What the descriptors of the methods that factorise PPMI matrices share.
import type { Method } from "./method";

export const FROM_COUNTS = {
  settings: ["dimensions", "window", "minCount"],
  pooledStart: false,
  processorOnly: true,
} satisfies Partial<Method>;

export const COUNT_SENTENCE =
  "A context k words away counted 1/k, and 0.2 was added to each observed and expected count.";
