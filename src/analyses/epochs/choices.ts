import { z } from "zod";

export const PROCEDURES = ["joint", "paper"] as const;
export type Procedure = (typeof PROCEDURES)[number];

export const MAX_TERMS = 5000;

/** What the user has chosen on the timeline. Whatever is absent follows from the corpus. */
export const epochChoicesSchema = z.object({
  terms: z.array(z.string()).max(MAX_TERMS).optional(),
  procedure: z.enum(PROCEDURES).optional(),
  /** How many epochs to draw. */
  epochs: z.int().min(1).optional(),
  /** The first and last years to use. */
  from: z.int().optional(),
  to: z.int().optional(),
  /** The Google Books Ngram files that stand in for the corpus. */
  ngrams: z.object({ id: z.string(), name: z.string() }).optional(),
  /** The user's own emotion lexicon. */
  lexicon: z.object({ id: z.string(), name: z.string(), notice: z.string().optional() }).optional(),
  /** Whether to use the English lexicon on texts that do not look English. */
  forceEnglish: z.boolean().optional(),
  /** Emotions are also counted near these terms. */
  near: z.array(z.string()).max(MAX_TERMS).optional(),
});
export type EpochChoices = z.infer<typeof epochChoicesSchema>;
