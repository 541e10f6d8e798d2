import { z } from "zod";
import { divisionSchema, periodSchema } from "../corpus/periods";
import { ENDINGS, iterationSchema } from "../training/iteration";
import { settingsSchema } from "../training/settings";

const trainingSchema = z.object({
  /** Of Wordtide. */
  version: z.string(),
  corpus: z.string(),
  division: divisionSchema,
  settings: settingsSchema,
  backend: z.enum(["wasm", "webgpu"]),
  /** Results depend on it, so a resumed run keeps it. */
  threads: z.int(),
  /** The iterations up to the last checkpoint. */
  history: z.array(iterationSchema),
  /** Absent until the run is over. */
  ending: z.enum(ENDINGS).optional(),
  seconds: z.number(),
  /** What the user should know of the run, such as a lost GPU or no stable word. */
  notices: z.array(z.string()),
});
export type Training = z.infer<typeof trainingSchema>;

export const modelSchema = z.object({
  id: z.string(),
  name: z.string(),
  periods: z.array(periodSchema),
  /** Whether it has vectors yet. If not, its training can be resumed. */
  ready: z.boolean(),
  /** Absent for imported vectors. */
  training: trainingSchema.optional(),
});
export type Model = z.infer<typeof modelSchema>;

/** What the user has chosen for the next model, besides its periods. */
export const nextModelSchema = z.object({
  /** Those left out follow from the texts. */
  settings: settingsSchema.partial(),
  backend: z.enum(["auto", "wasm", "webgpu"]),
  /** As many as the machine has room for, if absent. */
  threads: z.int().min(1).optional(),
  /** The years of a period under the chosen preset, and before it was chosen. */
  preset: z.object({ years: z.int(), ownYears: z.int() }).optional(),
});
export type NextModel = z.infer<typeof nextModelSchema>;
