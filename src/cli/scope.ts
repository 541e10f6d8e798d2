import type { Command } from "commander";
import { filtersOf } from "../corpus/filters";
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
  return { from, to, facets: filtersOf(corpus.documents, filter?.map(sides)) };
}
