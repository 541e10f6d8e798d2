import type { Command } from "commander";
import { restsOnFew } from "../../analyses/word/track";
import { neighboursOf } from "../../library/answers";
import type { PeriodNeighbours } from "../../library/api";
import type { WordFilters } from "../../study/services/source";
import type { Machine } from "../machine";
import { modelOption } from "../options";
import { printCsv, printJson, printNotice, printTable } from "../output";
import { addScopeOptions, scopeOf, type ScopeOptions } from "../scope";

interface Options extends WordFilters, ScopeOptions {
  model?: string;
  json?: boolean;
  csv?: boolean;
}

function print(rows: PeriodNeighbours[], { json, csv }: Options): void {
  if (json) return printJson(rows);
  if (csv)
    return printCsv(
      ["period", "count", "rank", "word", "similarity"],
      rows.flatMap(({ period, count, neighbours }) =>
        neighbours.length === 0
          ? [[period, count, null, null, null]]
          : neighbours.map(({ word, similarity }, at) => [period, count, at + 1, word, similarity]),
      ),
    );
  printTable(
    ["Period", "Uses", "Nearest words"],
    rows.map(({ period, count, neighbours }) => {
      const thin = restsOnFew(count ?? 0) ? " (few uses)" : "";
      const list = neighbours.map(({ word }) => word).join(", ");
      return [period, count, list ? list + thin : "—"];
    }),
  );
}

export function addNeighboursCommand(program: Command, machine: Machine): void {
  addScopeOptions(program.command("neighbours"))
    .description("list a word's ten nearest words in every period")
    .argument("<study>", "a .wordtide file")
    .argument("<word>", "a word in any letter case, or a phrase, pattern or list")
    .addOption(modelOption())
    .option("--hide-rare", "leave out neighbours with few uses in the period")
    .option("--hide-stop", "leave out stop words")
    .addOption(program.createOption("--json", "print JSON").conflicts("csv"))
    .option("--csv", "print CSV, a neighbour a row")
    .action(async (file: string, word: string, options: Options) => {
      const rows = await machine.withStudy({ file }, async (services) => {
        const model = services.study.model(options.model).id;
        const source = { model, scope: await scopeOf(services.study, model, options) };
        return neighboursOf(services, source, word, { ...options, notify: printNotice });
      });
      print(rows, options);
    });
}
