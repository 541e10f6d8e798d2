import { type Command, Option } from "commander";
import { type Order, ORDERS } from "../../analyses/word/concordance";
import {
  type ConcordanceLine,
  facetCells,
  facetNames,
  LINE_CONTEXT,
  linesOf,
  withFacets,
} from "../../analyses/word/concordance-lines";
import { facetNames as allFacets } from "../../corpus/periods";
import { InputError } from "../../ports/input-error";
import type { Services } from "../../study/services";
import { lookUp } from "../../study/services/look-up";
import type { Machine } from "../machine";
import { integer, modelOption } from "../options";
import { jsonOf, printCsv, printCsvRows, printLine } from "../output";
import { printRemarks } from "../remarks";
import { addScopeOptions, scopeOf, type ScopeOptions } from "../scope";

/** The letters shown before each use, in a listing for people. */
const MARGIN = 40;

interface Options extends ScopeOptions {
  model?: string;
  sort: string;
  context: number;
  limit?: number;
  json?: boolean;
  csv?: boolean;
}

function orderOf(sort: string, facets: string[]): Order {
  const order = ORDERS.find((name) => name === sort);
  const facet = facets.find((name) => name.toLowerCase() === sort.toLowerCase());
  if (order ?? facet) return order ?? { facet: facet! };
  throw new InputError(`--sort takes one of ${[...ORDERS, ...facets].join(", ")}.`);
}

function printAligned({ date, document, before, match, after }: ConcordanceLine): void {
  const left = [...before].slice(-MARGIN).join("").padStart(MARGIN);
  const right = [...after].slice(0, MARGIN).join("").padEnd(MARGIN);
  printLine(`${date.padEnd(10)}  ${left}  ${match}  ${right}  ${document}`);
}

async function printConcordance(
  { study, texts }: Services,
  query: string,
  options: Options,
): Promise<void> {
  const trained = study.manifest.models.findLast(({ ready, training }) => ready && training);
  const model = options.model ? study.model(options.model).id : trained?.id;
  study.requireTexts();
  const source = { model, scope: await scopeOf(study, model, options) };
  const { documents } = (await study.text(model)).corpus;
  const order = orderOf(options.sort, allFacets(documents));
  const { remarks } = await lookUp(study, source, query);
  printRemarks({ remarks: remarks.filter(({ kind }) => kind !== "rare") });
  const { text, uses: all } = await texts.concordance(source, { query, order });
  const uses = all.slice(0, options.limit ?? all.length);

  const facets = facetNames(text, all);
  if (options.csv)
    printCsv(withFacets(["document", "start", "date", "before", "match", "after"], facets), []);
  let left = uses.length;
  if (options.json) printLine("[");
  for await (const lines of linesOf(text, uses, options.context)) {
    if (options.csv)
      printCsvRows(
        lines.map((line) => [
          line.document,
          line.start,
          line.date,
          line.before,
          line.match,
          line.after,
          ...facetCells(line, facets),
        ]),
      );
    else if (options.json)
      printLine(lines.map((line) => `  ${jsonOf(line)}${--left > 0 ? "," : ""}`).join("\n"));
    else lines.forEach(printAligned);
  }
  if (options.json) printLine("]");
}

export function addConcordanceCommand(program: Command, machine: Machine): void {
  const command = program
    .command("concordance")
    .description("list every use of a word or phrase in its context")
    .argument("<study>", "a .wordtide file")
    .argument("<query>", "a word, a phrase, a pattern such as 'nation*', a list, or 'A NEAR B'")
    .addOption(modelOption());
  addScopeOptions(command)
    .option("--sort <by>", `${ORDERS.join(", ")} or a facet's name`, "date")
    .option("--context <words>", "words on either side", integer(0, 1000), LINE_CONTEXT)
    .option("--limit <n>", "list only the first so many; with --sort mixed, a sample", integer(1))
    .addOption(new Option("--json", "print JSON").conflicts("csv"))
    .option("--csv", "print CSV, a use a row")
    .action((file: string, query: string, options: Options) =>
      machine.withStudy({ file }, (services) => printConcordance(services, query, options)),
    );
}
