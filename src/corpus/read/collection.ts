import { z } from "zod";
import { choicesSchema, DEFAULT_CHOICES } from "../choices";

/** The files that a study has read, and the user's choices on how to read them. */
export const collectionSchema = z.object({
  /** Names the stored list of files, which is too long for the manifest. New with every change. */
  catalogue: z.string().optional(),
  files: z.int(),
  choices: choicesSchema,
});
export type Collection = z.infer<typeof collectionSchema>;

export const EMPTY_COLLECTION: Collection = { files: 0, choices: DEFAULT_CHOICES };
