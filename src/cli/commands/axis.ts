import { type Command, Option } from "commander";
import { type Poles, READY_AXES } from "../../analyses/axes/axis";
import { courseSheet, droppedSheet, mapSheet } from "../../analyses/axes/wording";
import { OVER_TIME } from "../../analyses/change/comparison";
import { unknownDocuments } from "../../analyses/change/wording";
import type { Cell } from "../../ports/csv";
import { InputError } from "../../ports/input-error";
import type { Services } from "../../study/services";
import type { AxisReport } from "../../study/services/axis";
import type { ModelSource } from "../../study/services/tracks";
import type { Machine } from "../machine";
import { modelOption, repeatable } from "../options";
import { printLine, printNotice } from "../output";
import { withProgress } from "../progress";
import { printRemarks } from "../remarks";
import { addScopeOptions, scopeOf, type ScopeOptions } from "../scope";
import { addSheetOptions, printSheet, type SheetOptions } from "../sheet";

interface Options extends ScopeOptions, SheetOptions {
  axis?: string[];
  emotions?: boolean;
  show: "course" | "poles" | "passages";
  model?: string;
}

/** A ready axis's name, or two lists as in "bad, evil -> good, fine". */
function polesOf(written: string): Poles {
  const [low, high, ...more] = written.split("->");
  const poles =
    high === undefined ? READY_AXES.find(({ name }) => name === written) : { low, high };
  if (poles && more.length === 0) return poles;
  throw new InputError(
    `Write an axis as "bad, evil -> good, fine", or name one of these: ${READY_AXES.map(({ name }) => name).join(", ")}.`,
  );
}

async function axisSheet(
  { axes }: Services,
  source: ModelSource & { queries: string[] },
  options: Options,
  labels: string[],
): Promise<Cell[][]> {
  const say = options.csv || options.json ? printNotice : printLine;
  const reports: AxisReport[] = [];
  for (const poles of options.axis!.map(polesOf)) {
    const report = await withProgress((task) => axes.follow({ ...source, ...poles }, task));
    const { missing, ends, nearest, courses, documentsKnown } = report;
    if (missing.length > 0) printNotice(`Left out, for want of a vector: ${missing.join(", ")}.`);
    if (!documentsKnown) printNotice(unknownDocuments(OVER_TIME));
    ends.forEach((end, at) => say(`Nearest to “${end}” (${"−+"[at]}): ${nearest[at].join(", ")}`));
    for (const { verdict } of courses)
      say([`${verdict.headline}. ${verdict.detail}`, ...verdict.cautions].join("\n"));
    say("");
    reports.push(report);
  }
  const [{ courses, ends }, second] = reports;
  if (second) return mapSheet(courses, second.courses, labels);
  if (options.show === "course") return courseSheet("query", courses, labels);
  if (options.show === "poles") return droppedSheet(courses);
  const rows = courses.flatMap(({ label, passages }) =>
    passages.flatMap((some, end) =>
      some.map((one) => [
        label,
        ends[end],
        one.date,
        one.source,
        one.before + one.match + one.after,
      ]),
    ),
  );
  return [["query", "end", "date", "document", "passage"], ...rows];
}

async function sheetFor(services: Services, typed: string[], options: Options): Promise<Cell[][]> {
  const { study, words, axes } = services;
  const { id: model, periods } = study.model(options.model);
  const labels = periods.map(({ label }) => label);
  const source = { model, scope: await scopeOf(study, model, options) };
  const queries: string[] = [];
  for (const one of typed) {
    const found = await words.find(source, one);
    printRemarks(found);
    queries.push(found.query);
  }
  if (!options.emotions) return axisSheet(services, { ...source, queries }, options, labels);
  const { emotions } = await withProgress((task) =>
    axes.emotions({ ...source, query: queries[0] }, task),
  );
  return courseSheet("emotion", emotions, labels);
}

export function addAxisCommand(program: Command, machine: Machine): void {
  const command = program
    .command("axis")
    .description("follow words through time between two poles, or by the emotions around them")
    .argument("<study>", "a .wordtide file")
    .argument("<query...>", "words, phrases, patterns, lists or @concepts")
    .option(
      "--axis <poles>",
      `as in "bad, evil -> good, fine", or: ${READY_AXES.map(({ name }) => `"${name}"`).join(", ")}. Two make a map`,
      repeatable,
    )
    .addOption(
      new Option("--emotions", "the emotions of the words around one query").conflicts([
        "axis",
        "show",
      ]),
    )
    .addOption(
      new Option("--show <table>", "what to list")
        .choices(["course", "poles", "passages"])
        .default("course"),
    );
  addSheetOptions(addScopeOptions(command))
    .addOption(modelOption())
    .action(async (file: string, typed: string[], options: Options) => {
      const axes = options.axis?.length ?? 0;
      if (options.emotions && typed.length > 1) command.error("error: --emotions takes one query");
      if (!options.emotions && (axes < 1 || axes > 2))
        command.error("error: give --axis once or twice, or --emotions");
      if (axes > 1 && options.show !== "course") command.error("error: --show takes one --axis");
      printSheet(
        await machine.withStudy({ file }, (services) => sheetFor(services, typed, options)),
        options,
      );
    });
}
