import { z } from "zod";

/** What one whole iteration reached. */
export const iterationSchema = z.object({
  /** One of its method's. */
  stage: z.string(),
  /** From 1, within the stage. */
  number: z.int(),
  /** Comparable within a stage. Skip-gram's is for a word and one context. */
  loss: z.number().optional(),
  /** The mean cosine distance that a period's vectors moved. */
  movement: z.number().optional(),
  /** For each pair of adjacent periods, how many words are stable. */
  stable: z.array(z.int()).optional(),
});
export type Iteration = z.infer<typeof iterationSchema>;

export const ENDINGS = ["converged", "completed", "stopped"] as const;
export type Ending = (typeof ENDINGS)[number];
