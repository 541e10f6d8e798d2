import { z } from "zod";
import { METHOD_NAMES } from "./methods";

export const settingsSchema = z.object({
  method: z.enum(METHOD_NAMES),
  dimensions: z.int().min(8).max(512),
  window: z.int().min(1).max(15),
  negatives: z.int().min(1).max(20),
  /** Uses that a word needs in a period to have a vector there. */
  minCount: z.int().min(1),
  /** Passes over the text in the stages that train context vectors. */
  passes: z.int().min(1).max(100),
  /** Words more frequent than this share of the text are thinned out, as in word2vec. */
  subsampling: z.number().positive().max(1),
  /** The most soft iterations. */
  iterations: z.int().min(0).max(30),
  seed: z.int().min(0).max(0xffffffff),
});
export type Settings = z.infer<typeof settingsSchema>;
export type NumericSetting = Exclude<keyof Settings, "method">;

export type BackendName = "wasm" | "webgpu";
