import { z } from "zod";
import { markSchema } from "../analyses/change/marks";
import { epochChoicesSchema } from "../analyses/epochs/choices";
import { inventorySchema } from "../analyses/senses/inventory";
import { documentIdSchema } from "../corpus/identity";
import { ownFacetSchema } from "../corpus/own-facets";
import { DECADES, divisionSchema } from "../corpus/periods";
import { collectionSchema, EMPTY_COLLECTION } from "../corpus/read/collection";
import { ownerOf } from "../ports/keys";
import { pinSchema } from "./dossier/pin";
import { modelSchema, nextModelSchema } from "./model";

export const FORMAT_VERSION = 2;

/** The owner of what is worked out from Google Books Ngram files. */
export const NGRAMS = "ngrams";

const noteSchema = z.object({ word: z.string(), starred: z.boolean(), text: z.string() });
export type Note = z.infer<typeof noteSchema>;

const conceptSchema = z.object({
  name: z.string(),
  words: z.array(z.string()),
  /** Its earlier names, by which old links still find it. */
  formerly: z.array(z.string()).optional(),
});
export type Concept = z.infer<typeof conceptSchema>;

export const manifestSchema = z.object({
  version: z.literal(FORMAT_VERSION),
  name: z.string(),
  /** Where the texts came from, as the user would have it in the methods. */
  provenance: z.string().optional(),
  /** False in a shared copy, which has neither texts nor tokens. */
  hasTexts: z.boolean(),
  collection: collectionSchema,
  /** How many files are being read. It stays if the study is closed before they are. */
  unread: z.int().optional(),
  /** The corpus that the collection now gives. A model keeps the one that it was trained on. */
  corpus: z.string().optional(),
  /** The periods that the next model will have. */
  division: divisionSchema,
  /** What `division.excluded` stood for when the corpus was last made, and those now absent. */
  exclusions: z.array(documentIdSchema).optional(),
  nextModel: nextModelSchema.optional(),
  models: z.array(modelSchema),
  notes: z.array(noteSchema),
  /** In the dossier's order. */
  pins: z.array(pinSchema).optional(),
  marks: z.array(markSchema).optional(),
  /** Named groups of words that are followed as one. */
  concepts: z.array(conceptSchema),
  ownFacets: z.array(ownFacetSchema).optional(),
  /** The senses that the user has worked on, with their coding. */
  inventories: z.array(inventorySchema).optional(),
  epochs: epochChoicesSchema.optional(),
});
export type Manifest = z.infer<typeof manifestSchema>;

export function newManifest(name: string): Manifest {
  return {
    version: FORMAT_VERSION,
    name,
    hasTexts: true,
    collection: EMPTY_COLLECTION,
    division: DECADES,
    models: [],
    notes: [],
    concepts: [],
  };
}

/** A model that is still to be trained goes too, since it could never be finished. */
export function withoutTexts(manifest: Manifest): Manifest {
  return { ...manifest, hasTexts: false, models: manifest.models.filter(({ ready }) => ready) };
}

/** Whether the model, corpus or pin that a part is of, if any, is still in the study. */
export function isOwned(key: string, { corpus, models, pins = [] }: Manifest): boolean {
  const owners = [NGRAMS, corpus, ...models.flatMap(({ id, training }) => [id, training?.corpus])];
  const owner = ownerOf(key);
  return owner === undefined || owners.includes(owner) || pins.some(({ id }) => id === owner);
}
