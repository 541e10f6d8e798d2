import type { Command } from "commander";
import type { CorpusDocument } from "../corpus/corpus";
import { facetOf } from "../corpus/periods";
import type { Scope } from "../corpus/text/scope";
import { yearLabel } from "../corpus/years";
import { InputError } from "../ports/input-error";
import { OpenStudy } from "../study/open-study";
import { pair, sides, year } from "./options";

export interface ScopeOptions {
  from?: number;
  to?: number;
  filter?: string[];
}

export function addScopeOptions(command: Command): Command {
  return command
    .option("--from <year>", "use only the texts from this year on", year)
    .option("--to <year>", "use only the texts up to this year", year)
    .option(
      "--filter <facet=value>",
      "use only these, such as genre=fic (repeatable)",
      pair("genre=fic"),
    );
}

/** The values to keep of each facet, as the documents spell them. */
export function filtersOf(
  documents: CorpusDocument[],
  written: string[] = [],
): Record<string, string[]> {
  const filters = new Map<string, string[]>();
  for (const [name, value] of written.map(sides)) {
    const facets = [...new Set(documents.flatMap(({ facets }) => Object.keys(facets)))];
    const facet = facets.find((facet) => facet.toLowerCase() === name.toLowerCase());
    if (!facet)
      throw new InputError(
        `There is no facet "${name}". There are: ${facets.join(", ") || "none"}.`,
      );
    const values = [...new Set(documents.map((one) => facetOf(one, facet)))];
    const fitting = values.filter((known) => known.toLowerCase() === value.toLowerCase());
    if (fitting.length === 0)
      throw new InputError(
        `No document has the ${facet} "${value}". Some have: ${values.slice(0, 12).join(", ")}.`,
      );
    filters.set(facet, [...(filters.get(facet) ?? []), ...fitting]);
  }

  return Object.fromEntries(filters);
}

export async function scopeOf(
  study: OpenStudy,
  model: string | undefined,
  { from, to, filter }: ScopeOptions,
): Promise<Scope | undefined> {
  if ((from ?? to ?? filter) === undefined) return;
  if (from! > to!)
    throw new InputError(`--from ${yearLabel(from!)} is after --to ${yearLabel(to!)}.`);
  const { corpus } = await study.text(model);
  study.requireTexts();
  return { from, to, facets: filtersOf(corpus.documents, filter) };
}
