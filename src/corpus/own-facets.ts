import { z } from "zod";
import { InputError } from "../ports/input-error";
import type { Corpus, CorpusDocument } from "./corpus";
import type { Documents } from "./documents";
import { facetNames, facetOf, NO_VALUE } from "./periods";

/** Another facet, or a part of the file's name, counted from 1. */
const originSchema = z.union([z.object({ facet: z.string() }), z.object({ part: z.int().min(1) })]);
export type Origin = z.infer<typeof originSchema>;

/** A facet that the user defines, such as the blocs that countries belong to. */
export const ownFacetSchema = z.object({
  name: z.string(),
  origin: originSchema,
  /** Without any, each of the origin's values is a group of its own. */
  groups: z.array(z.object({ name: z.string(), members: z.array(z.string()) })),
});
export type OwnFacet = z.infer<typeof ownFacetSchema>;

/** "speeches/ALB_13_1958.txt.gz" has the parts ALB, 13 and 1958. */
export function partsOfName(file: string): string[] {
  const name = file.replace(/^.*\//s, "").replace(/(\.[a-z][a-z\d]{0,5})?(\.gz)?$/i, "");
  return name.split(/[\s_.,-]+/).filter(Boolean);
}

export function valueAt(one: CorpusDocument, origin: Origin): string {
  if ("facet" in origin) return facetOf(one, origin.facet);
  return partsOfName(one.file)[origin.part - 1] ?? NO_VALUE;
}

export function describeOrigin(origin: Origin): string {
  return "facet" in origin ? origin.facet : `part ${origin.part} of the file's name`;
}

/** Each may build on those before it. The files' own facets stay as they are, since filters rest on them. */
export function withOwnFacets(corpus: Corpus, own: OwnFacet[] = []): Corpus {
  if (own.length === 0) return corpus;
  const taken = facetNames(corpus.documents);
  let { documents } = corpus;
  for (const { name, origin, groups } of own.filter(({ name }) => !taken.includes(name))) {
    const groupOf = new Map(
      groups.flatMap((group) => group.members.map((member) => [member, group.name])),
    );
    documents = documents.withFacets((one) => {
      const value = groups.length > 0 ? groupOf.get(valueAt(one, origin)) : valueAt(one, origin);
      return value ? { ...one.facets, [name]: value } : one.facets;
    });
  }
  return { ...corpus, documents };
}

/** Throws unless the facet can join those that these documents have. */
export function checkOwnFacet({ name, origin, groups }: OwnFacet, documents: Documents): void {
  const refuse = (reason: string): never => {
    throw new InputError(reason);
  };
  const names = facetNames(documents);
  if (!name.trim() || name.includes("=")) refuse("Give the facet a name, with no = in it.");
  if (names.some((other) => other.toLowerCase() === name.toLowerCase()))
    refuse(`There is already a facet called “${name}”.`);
  if ("facet" in origin && !names.includes(origin.facet))
    refuse(
      `There is no facet “${origin.facet}” to build on. There are: ${names.join(", ") || "none"}.`,
    );
  const values = new Set(documents.map((one) => valueAt(one, origin)));
  values.delete(NO_VALUE);
  if (values.size === 0) refuse(`No document has a ${describeOrigin(origin)}.`);
  const owners = new Map<string, string>();
  groups.forEach((group, at) => {
    if (!group.name.trim()) refuse("Give every group a name.");
    if (groups.findIndex((other) => other.name === group.name) < at)
      refuse(`Two groups are called “${group.name}”.`);
    if (!group.members.some((member) => values.has(member)))
      refuse(`The group “${group.name}” has no documents.`);
    for (const member of new Set(group.members)) {
      if (owners.has(member))
        refuse(`“${member}” is in both “${owners.get(member)}” and “${group.name}”.`);
      owners.set(member, group.name);
    }
  });
}
