import type { Text } from "../../corpus/text/text";
import type { Uses } from "../../corpus/text/uses";
import { type Cell, toCsv, toExcelCsv } from "../../ports/csv";
import { InputError } from "../../ports/input-error";
import { reporterOf, type Task } from "../../ports/task";

const SPREADSHEET_ROWS = 1_048_575;
const BATCH = 20_000;
export const LINE_CONTEXT = 15;

/** One use, as a table holds it. */
export interface ConcordanceLine {
  document: string;
  /** How many characters of the document's text stand before it. */
  start: number;
  date: string;
  facets: Record<string, string>;
  before: string;
  match: string;
  after: string;
}

const oneLine = (text: string): string => text.replace(/\s+/g, " ").trim();

/** In batches, so that the whole is never held. */
export async function* linesOf(
  text: Text,
  uses: Uses,
  context: number,
  task?: Task,
): AsyncGenerator<ConcordanceLine[]> {
  for (let first = 0; first < uses.length; first += BATCH) {
    reporterOf(task)({ task: "Gathering every use", done: first / uses.length });
    const some = uses.slice(first, first + BATCH);
    const starts = await text.offsets(some);
    yield (await text.quote(some, context)).map(
      ({ document, date, facets, before, match, after }, use) => ({
        document: text.corpus.documents.nameOf(document),
        ...{ start: starts[use], date, facets },
        ...{ before: oneLine(before), match: oneLine(match), after: oneLine(after) },
      }),
    );
  }
}

/** The facets that any of these uses' documents has. */
export function facetNames({ corpus }: Text, uses: Uses): string[] {
  const documents = new Set(uses.indices().map((use) => uses.document(use)));
  return [...new Set([...documents].flatMap((at) => Object.keys(corpus.documents.facetsOf(at))))];
}

/** A table's header, in which no facet takes the name of another column. */
export function withFacets(columns: string[], facets: string[]): string[] {
  const taken = columns.map((column) => column.toLowerCase());
  return [
    ...columns,
    ...facets.map((name) => (taken.includes(name.toLowerCase()) ? `${name} (facet)` : name)),
  ];
}

export function facetCells({ facets }: ConcordanceLine, names: string[]): Cell[] {
  return names.map((name) => (Object.hasOwn(facets, name) ? facets[name] : ""));
}

export async function concordanceCsv(text: Text, uses: Uses, task?: Task): Promise<Blob> {
  if (uses.length > SPREADSHEET_ROWS)
    throw new InputError(
      `A spreadsheet holds ${SPREADSHEET_ROWS.toLocaleString("en")} rows, and there are ${uses.length.toLocaleString("en")} uses. Save one period at a time.`,
    );
  const facets = facetNames(text, uses);
  const header = withFacets(["Date", "Document", "Before", "Word", "After", "Start"], facets);
  const pieces = [new Blob([toExcelCsv([header])])];
  for await (const lines of linesOf(text, uses, LINE_CONTEXT, task)) {
    const rows = lines.map((line) => [
      ...[
        line.date,
        text.shortName(line.document),
        line.before,
        line.match,
        line.after,
        line.start,
      ],
      ...facetCells(line, facets),
    ]);
    pieces.push(new Blob([toCsv(rows, "\r\n")]));
  }
  return new Blob(pieces, { type: "text/csv" });
}
