import { type Command, Option } from "commander";
import { type Comparison, OVER_TIME } from "../../analyses/change/comparison";
import { filterRows, type Order, ORDERS, parseQueries } from "../../analyses/change/filter";
import { type Kind, KINDS } from "../../analyses/change/kinds";
import type { ChangeList, ChangeRow } from "../../analyses/change/listing";
import { markFinder } from "../../analyses/change/marks";
import type { NeighboursAround } from "../../analyses/change/neighbours";
import { type Note, NOTES } from "../../analyses/change/notes";
import { hasChanged } from "../../analyses/change/score";
import { ROWS_WITH_NEIGHBOURS, sheetOf } from "../../analyses/change/sheet";
import {
  EARLIER_RESULTS,
  evidenceOf,
  formatP,
  NOTHING_CHANGED,
  nothingTested,
  unknownDocuments,
} from "../../analyses/change/wording";
import { InputError } from "../../ports/input-error";
import type { Model } from "../../study/model";
import type { Services } from "../../study/services";
import { encoderFor } from "../../study/services/encoder";
import type { Machine } from "../machine";
import { encoderOption, integer, modelOption, repeatable, threadsOption } from "../options";
import { printCsv, printJson, printLine, printNotice, printTable } from "../output";
import { withProgress } from "../progress";
import { addScopeOptions, scopeOf, type ScopeOptions } from "../scope";

const ROWS_FOR_PEOPLE = 30;
const BARS = "▁▂▃▄▅▆▇█";

interface Options extends ScopeOptions {
  csv?: boolean;
  json?: boolean;
  sort: Order;
  top?: number;
  neighbours: number;
  minUses?: number;
  without?: Note[];
  kind?: Kind[];
  word?: string[];
  periods?: string[];
  by?: string;
  unit?: string;
  groups?: string[];
  encoder?: string;
  save?: boolean;
  model?: string;
  threads?: number;
}

export function addChangesCommand(program: Command, machine: Machine): void {
  const command = program
    .command("changes")
    .description("list the words that changed, when, and in what way")
    .argument("<study>", "a .wordtide file")
    .option("--csv", "every testable word as CSV, strongest first")
    .addOption(new Option("--json", "the same as JSON").conflicts("csv"))
    .addOption(
      new Option("--sort <key>", "the order").choices(Object.keys(ORDERS)).default("score"),
    )
    .option(
      "--top <n>",
      `rows to list (default: all, or ${ROWS_FOR_PEOPLE} in a table)`,
      integer(1),
    )
    .option("--neighbours <n>", "rows that get neighbours", integer(0), ROWS_WITH_NEIGHBOURS)
    .option("--min-uses <n>", "leave out rarer words", integer(0))
    .addOption(new Option("--without <kinds...>", "kinds of word to leave out").choices(NOTES))
    .addOption(new Option("--kind <kinds...>", "list only changes of these kinds").choices(KINDS))
    .option("--word <words>", "list only these words, phrases or patterns (repeatable)", repeatable)
    .option("--periods <labels...>", "compare two periods; with --by, the periods to compare in")
    .option("--unit <facet>", "permute these in place of documents, such as speaker")
    .option("--by <facet>", "compare two groups within each period, such as by party")
    .option("--groups <values...>", "the two values of that facet (default: the best matched)");
  addScopeOptions(command)
    .addOption(encoderOption())
    .option("--save", "keep the results in the study, for later runs, the page and shared copies")
    .addOption(modelOption())
    .addOption(threadsOption())
    .action(async (file: string, options: Options, command: Command) => {
      for (const name of options.by ? (["groups"] as const) : (["periods", "groups"] as const))
        if (options[name] && (options[name].length !== 2 || new Set(options[name]).size !== 2))
          command.error(`error: --${name} takes two different values`);
      if (options.groups && !options.by) command.error("error: --groups needs --by");
      if ((options.from ?? options.to ?? options.filter) !== undefined && !options.word)
        command.error("error: --from, --to and --filter need --word");
      if (options.save) await machine.reserveOutput(file, true);
      await machine.withStudy({ file, threads: options.threads }, async (services) => {
        await listChanges(services, options);
        if (options.save) await machine.saveStudy(services, file, { force: true });
      });
    });
}

async function listChanges(services: Services, options: Options): Promise<void> {
  const { changes, close, study } = services;
  const { encoder } = options;
  const model = study.model(options.model);
  const comparison = { ...(await comparisonOf(services, model, options)), unit: options.unit };
  const scope = await scopeOf(study, model.id, options);
  // A wrong name or a failed download is told before the long work.
  if (encoder !== undefined && study.manifest.hasTexts)
    await withProgress((task) => encoderFor(study, encoder, task));
  const list = await withProgress((task) =>
    encoder === undefined || options.word
      ? changes.list(model.id, comparison, task)
      : close.list(model.id, comparison, encoder, task),
  );
  const [question, queries] = [
    { model: model.id, comparison, scope },
    parseQueries(options.word ?? []),
  ];
  const { rows: asked, missing } = options.word
    ? await withProgress((task) =>
        encoder === undefined
          ? changes.rowsFor(question, queries, task)
          : close.rowsFor(question, queries, encoder, task),
      )
    : { rows: list.rows, missing: [] };
  const { minUses: leastUses, without, kind: kinds } = options;
  const kept = filterRows(asked, { leastUses, without, kinds });
  const top = options.top ?? (options.csv || options.json ? Infinity : ROWS_FOR_PEOPLE);
  const rows = ORDERS[options.sort](kept).slice(0, top);
  const leading = rows.slice(0, scope ? 0 : options.neighbours).map(({ word }) => word);
  const neighbours = await changes.neighbours(model.id, comparison, leading);

  if (missing.length > 0) printNotice(`Too few uses to test: ${missing.join(", ")}`);
  if (list.rows.length === 0)
    printNotice(`No word can be tested. ${nothingTested(list, comparison)}`);
  else if (list.rows.every(({ finding }) => finding === "none")) printNotice(NOTHING_CHANGED);
  if (!list.hasKinds) printNotice(EARLIER_RESULTS);
  if (!list.documentsKnown) printNotice(unknownDocuments(comparison));
  const markOf = markFinder(study.manifest.marks, comparison, model.periods);
  const [header, ...body] = sheetOf(list, comparison, rows, neighbours, markOf);
  if (options.csv) printCsv(header.map(String), body);
  else if (options.json)
    printJson(body.map((row) => Object.fromEntries(header.map((key, i) => [key, row[i] ?? null]))));
  else printForPeople(list, comparison, rows, neighbours);
}

async function comparisonOf(
  { changes }: Services,
  model: Model,
  { periods, by, groups }: Options,
): Promise<Comparison> {
  const find = (name: string, kind: string, known: string[]): number => {
    if (known.includes(name)) return known.indexOf(name);
    throw new InputError(
      `There is no ${kind} "${name}". There are: ${known.join(", ") || "none"}.`,
    );
  };
  const labels = model.periods.map(({ label }) => label);
  const chosen = periods && [...new Set(periods)].map((label) => find(label, "period", labels));
  if (by === undefined)
    return chosen ? { kind: "periods", periods: [chosen[0], chosen[1]] } : OVER_TIME;
  const groupings = await changes.groupings(model.id);
  const facets = groupings.map(({ facet }) => facet);
  const [first, second] =
    groups ?? groupings[find(by, "facet to compare by called", facets)].values;
  return { kind: "groups", facet: by, values: [first, second], periods: chosen };
}

function printForPeople(
  list: ChangeList,
  comparison: Comparison,
  rows: ChangeRow[],
  neighbours: NeighboursAround[],
): void {
  const grouped = comparison.kind === "groups";
  const { cells } = list;
  if (grouped) {
    printTable(
      ["period", "group", "documents", "words"],
      cells.map((cell) => [
        cell.label,
        comparison.values[cell.group!],
        cell.documents,
        cell.tokens,
      ]),
    );
    printLine();
  }
  const own = grouped ? comparison.values : ["began", "pace", "course", "before", "after"];
  const details = ({ timing, finding, usesByCell }: ChangeRow, index: number): string[] => {
    if (!timing)
      return [0, 1].map((group) => usesByCell.filter((_, i) => cells[i].group === group).join(" "));
    const when = finding === "none" ? ["", ""] : [timing.onset, timing.shape ?? ""];
    const near = [0, 1].map((side) => neighbours[index]?.[side]?.words.slice(0, 3).join(" ") ?? "");
    return [...when, sparkline(timing.course), ...near];
  };
  const isRead = rows.some(({ close }) => close);
  printTable(
    ["word", "kind", "size", ...(isRead ? ["read closely"] : []), "q", "uses", ...own, "evidence"],
    rows.map((row, index) => [
      ...[
        row.word,
        row.finding === "none" ? "" : `${row.kind ?? ""}${row.finding === "possible" ? "?" : ""}`,
        row.size.toFixed(2),
        ...(isRead ? [row.close?.size.toFixed(2) ?? ""] : []),
        formatP(row.q),
        row.uses,
      ],
      ...details(row, index),
      evidenceOf(row, comparison)[0] ?? "",
    ]),
  );
  const flagged = list.rows.filter(hasChanged).length;
  const [some, all] = [flagged, list.rows.length].map((count) => count.toLocaleString("en"));
  printLine(`\n${some} of ${all} words tested differ by more than chance (q ≤ 0.05).`);
  const counts = KINDS.map(
    (kind) => `${kind} ${filterRows(list.rows, { kinds: [kind] }).length.toLocaleString("en")}`,
  );
  if (list.hasKinds && flagged > 0) printLine(`By kind: ${counts.join(", ")}.`);
}

function sparkline(course: (number | null)[]): string {
  const known = course.filter((place) => place !== null);
  const low = Math.min(...known);
  // A floor on the range keeps a still word's line flat.
  const range = Math.max(50, Math.max(...known) - low);
  const bar = (place: number): string => BARS[Math.round(((place - low) / range) * 7)];
  return course.map((place) => (place === null ? " " : bar(place))).join("");
}
