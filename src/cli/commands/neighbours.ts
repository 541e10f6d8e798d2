import type { Command } from "commander";
import { restsOnFew } from "../../analyses/word/track";
import type { Services } from "../../study/services";
import type { WordFilters } from "../../study/services/source";
import type { Machine } from "../machine";
import { modelOption } from "../options";
import { printCsv, printJson, printNotice, printTable } from "../output";
import { printRemarks } from "../remarks";
import { addScopeOptions, scopeOf, type ScopeOptions } from "../scope";

interface Options extends WordFilters, ScopeOptions {
  model?: string;
  json?: boolean;
  csv?: boolean;
}

interface PeriodNeighbours {
  period: string;
  /** Null where neither the texts nor the vectors say. */
  count: number | null;
  neighbours: { word: string; similarity: number }[];
}

async function neighboursOf(
  { study, words, texts }: Services,
  typed: string,
  options: Options,
): Promise<PeriodNeighbours[]> {
  const { id, periods } = study.model(options.model);
  const source = { model: id, scope: await scopeOf(study, id, options) };
  const found = await words.find(source, typed);
  printRemarks(found);
  if (found.vectors === "inferred")
    printNotice(`The vectors of “${found.label}” are inferred from its uses.`);
  const { rows } = await words.overview(source, [found.query], options);
  // Where a period has no vector, only the texts know how many uses it has.
  const counted = found.vectors !== "mean" && rows.every(({ count }) => count);
  const isUnknown = found.remarks.some(({ kind }) => kind === "number" || kind === "no texts");
  const [uses] =
    counted || isUnknown
      ? [rows.map(({ count }) => count ?? null)]
      : await texts.uses(source, [found.query]);
  return rows.map(({ period, neighbours }) => ({
    period: periods[period].label,
    count: uses[period],
    neighbours: neighbours.map(({ word, similarity }) => ({
      word,
      similarity: Number(similarity.toFixed(6)),
    })),
  }));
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
      const rows = await machine.withStudy({ file }, (services) =>
        neighboursOf(services, word, options),
      );
      print(rows, options);
    });
}
