import type { Comparison } from "../../analyses/change/comparison";
import { parseQueries } from "../../analyses/change/filter";
import type { Scope } from "../../corpus/text/scope";
import type { Model } from "../model";

/** What a dossier's commands call the study's backup. */
export const STUDY_FILE = "study.wordtide";

type Value = string | number | boolean | string[] | null | undefined;

/** How the terminal gives what a view shows. */
export interface Repeat {
  command: string;
  query?: string | string[];
  scope?: Scope;
  comparison?: Comparison;
  /** By their names in the terminal. An option is left out if it is false, absent or an empty list. */
  options?: Record<string, Value>;
  /** Options that are given once for each value. */
  repeated?: Record<string, string[]>;
}

function comparisonOptions(comparison: Comparison, { periods }: Model): Record<string, Value> {
  const labels =
    comparison.kind === "time" ? [] : comparison.periods?.map((at) => periods[at].label);
  const grouped = comparison.kind === "groups" ? comparison : undefined;
  return { by: grouped?.facet, groups: grouped?.values, periods: labels, unit: comparison.unit };
}

/** Undefined where the terminal would read the question in another way. */
export function argumentsOf(repeat: Repeat, model?: Model): string[] | undefined {
  const { command, query = [], scope = {}, comparison, options, repeated } = repeat;
  const words = repeated?.word ?? [];
  const queries = [query].flat();
  if (queries.some((one) => one.startsWith("-"))) return;
  if (words.some((word) => parseQueries([word])[0] !== word)) return;
  const filter = Object.entries(scope.facets ?? {}).flatMap(([facet, values]) =>
    values.map((value) => `${facet}=${value}`),
  );
  const named: [string, Value][] = [
    ...Object.entries({ ...repeated, filter }).flatMap(([name, values]) =>
      values.map((value): [string, Value] => [name, value]),
    ),
    ...Object.entries({
      ...(comparison && model && comparisonOptions(comparison, model)),
      ...{ from: scope.from, to: scope.to, model: model?.id },
      ...options,
    }),
  ];
  const flags = named.flatMap(([name, value]) => {
    if (value === true) return [`--${name}`];
    const values = value === false ? [] : [value ?? []].flat().map(String);
    return values.length > 0 ? [`--${name}`, ...values] : [];
  });
  return [command, STUDY_FILE, ...queries, ...flags];
}

/** For a POSIX shell, in which the user's words stay words. */
export function commandLine(args: string[]): string {
  const quoted = (arg: string): string =>
    /^[\w.-]+$/.test(arg) ? arg : `'${arg.replaceAll("'", `'\\''`)}'`;
  return ["wordtide", ...args.map(quoted)].join(" ");
}
