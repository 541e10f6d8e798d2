import { z } from "zod";
import type { Corpus, CorpusDocument } from "./corpus";
import type { Piece } from "./read/catalogue";

type Documents = Pick<Corpus, "documents" | "choices">;

/** A document, known in a way that outlasts splitting, regrouping, respelling and other files. */
export const documentIdSchema = z.object({
  /** Of its whole text: the file's path, and the row if there is one. */
  name: z.string(),
  /** Whether the text is a file's only one. A corrected file is then still the same document. */
  isFile: z.boolean(),
  text: z.number().optional(),
  part: z.int().optional(),
});
export type DocumentId = z.infer<typeof documentIdSchema>;

/** 53 bits that follow from a text's bytes alone. */
export function hashOfText(pieces: Pick<Piece, "hash">[]): number {
  if (pieces.length === 1) return pieces[0].hash;
  const mixed = pieces.reduce((all, { hash }) => all * 1_000_003n + BigInt(hash), 0n);
  return Number(BigInt.asUintN(53, mixed));
}

export function partName(text: string, part: number | ""): string {
  return `${text}, part ${part}`;
}

/** The id that a name alone gives. */
export function idOfName(written: string): DocumentId {
  const [, name, part] = /^(.*?)(?:, part (\d+))?$/s.exec(written)!;
  return { name, isFile: false, ...(part && { part: Number(part) }) };
}

export function idOf({ name, file, text, part }: CorpusDocument): DocumentId {
  const whole = part ? name.slice(0, -partName("", part).length) : name;
  return { name: whole, isFile: whole === file, text, ...(part && { part }) };
}

/**
 * For each id, the documents that hold any of its text: all the parts of a text that has since been
 * split, or the whole of one that no longer is. Unless duplicates are kept apart, a copy counts too.
 */
export function documentsOf({ documents, choices }: Documents, ids: DocumentId[]): number[][] {
  const found = ids.map((): number[] => []);
  const keysOf = ({ name, isFile, text }: DocumentId): string[] => [
    choices.keepDuplicates ? `${text} ${name}` : `${text}`,
    ...(isFile || text === undefined ? [` ${name}`] : []),
  ];
  const wanted = new Map<string, number[]>();
  const want = (key: string, index: number): unknown =>
    wanted.get(key)?.push(index) ?? wanted.set(key, [index]);
  ids.forEach((id, index) => {
    for (const key of keysOf(id))
      for (const part of [id.part ?? "all", "any"]) want(`${part} ${key}`, index);
  });
  if (ids.length > 0)
    documents.forEach((candidate, number) => {
      const keys = keysOf({ ...idOf(candidate), isFile: true });
      const parts = candidate.part ? [candidate.part, "all"] : ["any"];
      const fitting = parts.flatMap((part) =>
        keys.flatMap((key) => wanted.get(`${part} ${key}`) ?? []),
      );
      for (const index of new Set(fitting)) found[index].push(number);
    });
  return found;
}

/** The names that these documents have in a corpus, in its order. */
export function namesOf(corpus: Documents, ids: DocumentId[]): string[] {
  const numbers = [...new Set(documentsOf(corpus, ids).flat())].sort((a, b) => a - b);
  return numbers.map((number) => corpus.documents.nameOf(number));
}

/** The ids of the documents named. Of `earlier`, those stay that still hold, or are of texts now absent. */
export function idsOf(corpus: Documents, names: string[], earlier: DocumentId[]): DocumentId[] {
  const named = new Set(names);
  const matches = documentsOf(corpus, earlier);
  const holds = matches.map((all) => all.every((at) => named.has(corpus.documents.nameOf(at))));
  const covered = new Set(matches.filter((_, index) => holds[index]).flat());
  const { documents } = corpus;
  const isNew = (at: number): boolean =>
    named.size > 0 && named.has(documents.nameOf(at)) && !covered.has(at);
  return [
    ...earlier.filter((_, index) => holds[index]),
    ...documents.where(isNew).map((at) => idOf(documents.at(at))),
  ];
}
