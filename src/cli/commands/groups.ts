import { type Command, Option } from "commander";
import { MOST_GROUPS } from "../../analyses/groups/pair";
import { SPLITS, splitSheet } from "../../analyses/groups/split";
import { gapSheet, memberSheet } from "../../analyses/groups/wording";
import type { Cell } from "../../ports/csv";
import { InputError } from "../../ports/input-error";
import type { Services } from "../../study/services";
import type { GroupReport } from "../../study/services/group";
import type { WordFilters } from "../../study/services/source";
import type { Machine } from "../machine";
import { modelOption } from "../options";
import { printLine, printNotice } from "../output";
import { withProgress } from "../progress";
import { printRemarks } from "../remarks";
import { addScopeOptions, scopeOf, type ScopeOptions } from "../scope";
import { addSheetOptions, printSheet, type SheetOptions } from "../sheet";

const SHOWN = ["distance", "members", "words", "passages", ...SPLITS] as const;

interface Options extends ScopeOptions, SheetOptions, WordFilters {
  by?: string;
  groups?: string[];
  unit?: string;
  show: (typeof SHOWN)[number];
  model?: string;
}

function sidesSheet(reports: GroupReport[], show: "words" | "passages"): Cell[][] {
  const columns = show === "words" ? ["word"] : ["member", "date", "document", "passage"];
  const rows = reports.flatMap(({ groups, sides }) =>
    sides.flatMap(({ words, passages }, side) =>
      (show === "words"
        ? words.map((word) => [word])
        : passages.map((one) => [
            one.member,
            one.date,
            one.source,
            one.before + one.match + one.after,
          ])
      ).map((cells) => [groups[side], groups[1 - side], ...cells]),
    ),
  );
  return [["group", "against", ...columns], ...rows];
}

async function sheetFor(services: Services, typed: string, options: Options): Promise<Cell[][]> {
  const { study, changes, words, groups } = services;
  const { id: model, periods } = study.model(options.model);
  const labels = periods.map(({ label }) => label);
  const scope = await scopeOf(study, model, options);
  await study.text(model);
  study.requireTexts();
  const groupings = await changes.groupings(model);
  const grouping = groupings.find(({ facet }) => facet === (options.by ?? facet));
  if (!grouping)
    throw new InputError(
      groupings.length > 0
        ? `There is no facet "${options.by}" whose groups share a period. There are: ${groupings.map(({ facet }) => facet).join(", ")}.`
        : "No facet has groups that share a period. Define some with: wordtide facet",
    );
  const found = await words.find({ model, scope }, typed);
  printRemarks(found);
  const question = {
    ...{ model, scope, query: found.query, facet: grouping.facet, unit: options.unit },
    groups: options.groups ?? grouping.values.slice(0, 2),
  };
  const { show, hideRare, hideStop } = options;
  const view = SPLITS.find((one) => one === show);
  if (view) {
    const filters = { hideRare, hideStop };
    const rows = await withProgress((task) => groups.split(question, view, filters, task));
    return splitSheet(view, rows, labels);
  }
  const reports = await withProgress((task) => groups.compare(question, task));
  const say = options.csv || options.json ? printNotice : printLine;
  for (const { verdict, sides, groups } of reports) {
    say([`${verdict.headline}. ${verdict.detail}`, ...verdict.cautions].join("\n"));
    sides.forEach(({ words }, side) => say(`More often in ${groups[side]}: ${words.join(", ")}`));
    say("");
  }
  if (show === "words" || show === "passages") return sidesSheet(reports, show);
  return show === "members" ? memberSheet(reports) : gapSheet(reports, labels);
}

export function addGroupsCommand(program: Command, machine: Machine): void {
  const command = program
    .command("groups")
    .description("compare how groups of documents use a word, and say whether they converge")
    .argument("<study>", "a .wordtide file")
    .argument("<query>", "a word, phrase, pattern, list or @concept")
    .option("--by <facet>", "whose values are the groups (default: the best matched)")
    .option(
      "--groups <values...>",
      `from two to ${MOST_GROUPS} of them (default: the best matched)`,
    )
    .option("--unit <facet>", "count these in place of documents, such as speaker")
    .addOption(new Option("--show <table>", "what to list").choices(SHOWN).default("distance"))
    .option("--hide-rare", "leave out neighbours and collocates with few uses")
    .option("--hide-stop", "leave out stop words");
  addSheetOptions(addScopeOptions(command))
    .addOption(modelOption())
    .action(async (file: string, typed: string, options: Options) => {
      const sheet = await machine.withStudy({ file }, (services) =>
        sheetFor(services, typed, options),
      );
      printSheet(sheet, options);
    });
}
