import { z } from "zod";
import { scopeSchema } from "../../corpus/text/scope";

/** What the manifest knows of something that the user pinned. Its content is a part of its own. */
export const pinSchema = z.object({
  id: z.string().regex(/^\w+$/),
  kind: z.enum(["figure", "table", "verdict", "passage"]),
  title: z.string(),
  note: z.string(),
  /** The address of the view that showed it, without the study. */
  view: z.string(),
  /** The name outlasts the model. */
  model: z.object({ id: z.string(), name: z.string() }).optional(),
  scope: scopeSchema.optional(),
  /** The arguments of `wordtide` that give its numbers again. */
  command: z.array(z.string()).optional(),
});
export type Pin = z.infer<typeof pinSchema>;

const tableSchema = z.object({
  /** The header first. */
  rows: z.array(z.array(z.union([z.string(), z.number(), z.boolean(), z.null()]))),
  /** How many rows it had below the header, before any were cut. */
  total: z.int(),
});
export type Table = z.infer<typeof tableSchema>;

/** It is kept as it was seen, so that a new model or a removed file does not change it. */
export const contentSchema = z.discriminatedUnion("kind", [
  z.object({
    kind: z.literal("figure"),
    png: z.instanceof(Uint8Array),
    /** As it lay on the page, in pixels. */
    width: z.number().positive(),
    height: z.number().positive(),
    caption: z.string(),
    data: tableSchema.optional(),
  }),
  z.object({ kind: z.literal("table"), data: tableSchema }),
  z.object({ kind: z.literal("verdict"), headline: z.string(), lines: z.array(z.string()) }),
  z.object({
    kind: z.literal("passage"),
    before: z.string(),
    match: z.string(),
    after: z.string(),
    source: z.string(),
  }),
]);
export type PinContent = z.infer<typeof contentSchema>;
