import { z } from "zod";

export const mergeSchema = z.discriminatedUnion("kind", [
  /** Whole words, in which `*` stands for any letters. */
  z.object({ kind: z.literal("words"), from: z.array(z.string()), to: z.string() }),
  /** Letters, wherever they stand in a word. */
  z.object({ kind: z.literal("letters"), from: z.string(), to: z.string() }),
]);
export type Merge = z.infer<typeof mergeSchema>;

/** How stored texts become documents and words. Changing these reads no file again. */
export const choicesSchema = z.object({
  splitAtBlankLines: z.boolean(),
  keepDuplicates: z.boolean(),
  /** Counts once only those that are alike to the letter. */
  keepNearDuplicates: z.boolean().default(false),
  keepCase: z.boolean(),
  /** Where a file has them. */
  lemmas: z.boolean(),
  /** Keeps every speaker label, and stage directions such as "(Applause)". */
  keepLabels: z.boolean(),
  /** Those to keep even so. */
  keptLabels: z.array(z.string()),
  /** Drops sentences that are short or mostly unknown words. */
  sentenceFilter: z.boolean(),
  phrases: z.array(z.string()),
  /** Applied in order. */
  merges: z.array(mergeSchema),
  /** Settles a name that holds several years, where the other names do not. */
  yearInName: z.enum(["ask", "first", "last"]),
});
export type ReadingChoices = z.infer<typeof choicesSchema>;

export const DEFAULT_CHOICES: ReadingChoices = {
  splitAtBlankLines: false,
  keepDuplicates: false,
  keepNearDuplicates: false,
  keepCase: false,
  lemmas: false,
  keepLabels: false,
  keptLabels: [],
  sentenceFilter: false,
  phrases: [],
  merges: [],
  yearInName: "ask",
};

/** What the user has said of one file. */
export interface FileChoices {
  /** As typed. In a table, it dates only the rows that have no date. */
  date?: string;
  encoding?: string;
  textColumn?: string;
  dateColumn?: string;
  /** Takes its dates as they stand, even if they are far from all the others. */
  keepFarDates?: boolean;
  /** Whether a later file of the same name has taken its place. */
  replaced?: boolean;
}
