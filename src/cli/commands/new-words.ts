import { type Command, Option } from "commander";
import { sum } from "simple-statistics";
import { OVER_TIME } from "../../analyses/change/comparison";
import { unknownDocuments } from "../../analyses/change/wording";
import {
  describeNote,
  filterTurns,
  type Turn,
  TURN_NOTES,
  type TurnFilter,
  TURNS,
  turnSheet,
} from "../../analyses/turnover/rows";
import { InputError } from "../../ports/input-error";
import type { Services } from "../../study/services";
import type { Machine } from "../machine";
import { integer, modelOption } from "../options";
import { printLine, printNotice, printTable } from "../output";
import { withProgress } from "../progress";
import { addScopeOptions, scopeOf, type ScopeOptions } from "../scope";
import { addSheetOptions, printSheet, type SheetOptions } from "../sheet";

const ROWS_FOR_PEOPLE = 30;

interface Options extends ScopeOptions, SheetOptions, Pick<TurnFilter, "without" | "only"> {
  turn?: Turn[];
  when?: string;
  top?: number;
  save?: boolean;
  model?: string;
}

async function listTurns({ study, turnover }: Services, options: Options): Promise<void> {
  const hasModel =
    options.model || study.manifest.models.some(({ ready, training }) => ready && training);
  const model = hasModel ? study.model(options.model).id : undefined;
  const labels = (await study.text(model)).periods.map(({ label }) => label);
  const { when, turn: turns, without, only, csv, json } = options;
  const period = when === undefined ? undefined : labels.indexOf(when);
  if (period === -1)
    throw new InputError(`There is no period "${when}". There are: ${labels.join(", ")}.`);
  const scope = await scopeOf(study, model, options);
  const list = await withProgress((task) => turnover.list({ model, scope }, task));
  const kept = filterTurns(list.rows, { turns, period, without, only });
  const rows = kept.slice(0, options.top ?? (csv || json ? Infinity : ROWS_FOR_PEOPLE));
  if (!list.documentsKnown) printNotice(unknownDocuments(OVER_TIME));
  if (csv || json) return printSheet(turnSheet(rows, labels), options);
  printTable(
    ["word", "turn", "when", "times, at least", "per million before", "after", "documents", "note"],
    rows.map((row) => [
      ...[row.word, row.turn, labels[row.cut]],
      ...[row.atLeast, ...row.rates].map((value) => value.toFixed(1)),
      ...[sum(row.documents), describeNote(row)],
    ]),
  );
  const [some, all] = [kept.length, list.tested].map((count) => count.toLocaleString("en"));
  printLine(`\n${some} found, among ${all} words and phrases.`);
}

export function addNewWordsCommand(program: Command, machine: Machine): void {
  const command = program
    .command("new-words")
    .description("list the words and phrases that appear, vanish, rise or fall")
    .argument("<study>", "a .wordtide file")
    .addOption(new Option("--turn <turns...>", "list only these").choices(TURNS))
    .option("--when <period>", "list only the steps into this period, such as 1990s")
    .addOption(new Option("--only <kind>", "list only these").choices(["words", "phrases"]))
    .addOption(
      new Option("--without <notes...>", "leave out rows with these notes").choices(TURN_NOTES),
    )
    .option(
      "--top <n>",
      `rows to list (default: all, or ${ROWS_FOR_PEOPLE} in a table)`,
      integer(1),
    )
    .option("--save", "keep the list in the study, so that it comes at once next time");
  addSheetOptions(addScopeOptions(command))
    .addOption(modelOption())
    .action(async (file: string, options: Options) => {
      if (options.save) await machine.reserveOutput(file, true);
      await machine.withStudy({ file }, async (services) => {
        await listTurns(services, options);
        if (options.save) await machine.saveStudy(services, file, { force: true });
      });
    });
}
