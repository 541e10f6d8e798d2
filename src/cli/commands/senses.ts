import { type Command, Option } from "commander";
import { readFile } from "node:fs/promises";
import { SENSE_METHODS, type SenseMethod } from "../../analyses/senses/inventory";
import type { Period } from "../../corpus/periods";
import { sensesOf } from "../../library/answers";
import { InputError } from "../../ports/input-error";
import type { Services } from "../../study/services";
import { lookUp } from "../../study/services/look-up";
import type { SensesView } from "../../study/services/sense";
import type { Machine } from "../machine";
import { encoderOption, modelOption, threadsOption } from "../options";
import { printCsv, printJson, printLine, printNotice, printTable } from "../output";
import { withProgress } from "../progress";
import { printRemarks } from "../remarks";
import { addScopeOptions, scopeOf, type ScopeOptions } from "../scope";

interface Options extends ScopeOptions {
  model?: string;
  codes?: string;
  encoder?: string;
  method?: SenseMethod;
  uses?: boolean;
  json?: boolean;
  csv?: boolean;
  threads?: number;
}

const percent = (share: number): string => `${Math.round(100 * share)}%`;

function print(view: SensesView, periods: Period[], options: Options): void {
  const { senses, suggested, uses, coding } = view;
  const listed = sensesOf(view, periods);
  if (options.json) return printJson({ senses: listed, suggested, coding });
  if (options.csv)
    return printCsv(
      ["sense", "period", "share", "low", "high", "uses", "corrected"],
      listed.flatMap(({ name, shares }) => shares.map((one) => [name, ...Object.values(one)])),
    );
  for (const { name, words, arrives, departs } of listed) {
    const dates = [arrives && `its share rises in ${arrives}`, departs && `fades after ${departs}`]
      .filter(Boolean)
      .join(", ");
    printLine(`${name}${dates && ` (${dates})`}: ${words.join(", ")}`);
  }
  printLine();
  printTable(
    ["Period", "Uses", ...senses.map(({ name }) => name)],
    periods.map(({ label }, at) => [
      label,
      uses[at],
      ...senses.map(
        ({ shares: { [at]: one } }) =>
          one && `${percent(one.share)} (${percent(one.low)}–${percent(one.high)})`,
      ),
    ]),
  );
}

async function printSenses(
  { study, senses }: Services,
  query: string,
  options: Options,
): Promise<void> {
  const { id: model, periods } = study.model(options.model);
  await study.text(model);
  const source = { model, scope: await scopeOf(study, model, options) };
  const { used, remarks } = await lookUp(study, source, query);
  if (!used) throw new InputError(remarks.map(({ text }) => text).join(" "));
  printRemarks({ remarks: remarks.filter(({ kind }) => kind !== "rare") });

  const { encoder, method } = options;
  const file = options.codes && {
    path: options.codes,
    data: new Blob([await readFile(options.codes)]),
  };
  // Whoever names a method wants its groups, and not the study's own senses.
  const inventory = file
    ? await senses.inventoryOf({ ...source, query, encoder }, file)
    : method && null;
  const question = { ...source, query, encoder, method, inventory };
  if (options.uses) {
    const uses = await withProgress((task) => senses.uses(question, task));
    const columns = ["document", "start", "sense", "confidence", "date", "coded"] as const;
    if (options.json) return printJson(uses);
    return (options.csv ? printCsv : printTable)(
      [...columns],
      uses.map((use) => columns.map((name) => use[name])),
    );
  }
  const view = await withProgress((task) => senses.view(question, task));
  if (view.suggested)
    printNotice("These groups are suggestions. Check them on the page, or give --codes.");
  print(view, periods, options);
}

export function addSensesCommand(program: Command, machine: Machine): void {
  const command = program
    .command("senses")
    .description("give a word's senses, and their shares in every period")
    .argument("<study>", "a .wordtide file")
    .argument("<word>", "a word, a phrase, a pattern or a list")
    .addOption(modelOption());
  addScopeOptions(command)
    .option("--codes <file>", "learn the senses from a CSV of document,start,sense")
    .addOption(
      new Option("--method <name>", "suggest senses afresh, by clustering or by SCAN").choices(
        SENSE_METHODS,
      ),
    )
    .option("--uses", "list each use that was read, with its sense")
    .addOption(new Option("--json", "print JSON").conflicts("csv"))
    .option("--csv", "print CSV")
    .addOption(encoderOption())
    .addOption(threadsOption())
    .action((file: string, query: string, options: Options) =>
      machine.withStudy({ file, threads: options.threads }, (services) =>
        printSenses(services, query, options),
      ),
    );
}
