import { Command } from "commander";
import { description, version } from "../../package.json";
import { addAxisCommand } from "./commands/axis";
import { addChangesCommand } from "./commands/changes";
import { addConcordanceCommand } from "./commands/concordance";
import { addCountCommand } from "./commands/count";
import { addDateCommand } from "./commands/date";
import { addDossierCommand } from "./commands/dossier";
import { addEpochsCommand } from "./commands/epochs";
import { addExportCommand } from "./commands/export";
import { addFacetCommand } from "./commands/facet";
import { addGroupsCommand } from "./commands/groups";
import { addImportCommand } from "./commands/import";
import { addNeighboursCommand } from "./commands/neighbours";
import { addNewWordsCommand } from "./commands/new-words";
import { addRobustnessCommand } from "./commands/robustness";
import { addSensesCommand } from "./commands/senses";
import { addServeCommand } from "./commands/serve";
import { addShareCommand } from "./commands/share";
import { addTrainCommand } from "./commands/train";
import { reportFailure } from "./failure";
import type { Machine } from "./machine";
import { printable } from "./output";

const COMMANDS = [
  addServeCommand,
  addCountCommand,
  addTrainCommand,
  addNeighboursCommand,
  addConcordanceCommand,
  addChangesCommand,
  addRobustnessCommand,
  addFacetCommand,
  addGroupsCommand,
  addSensesCommand,
  addAxisCommand,
  addNewWordsCommand,
  addEpochsCommand,
  addDateCommand,
  addExportCommand,
  addImportCommand,
  addShareCommand,
  addDossierCommand,
];

/** Runs one command line, and gives its exit status. */
export async function runProgram(args: string[], machine: Machine): Promise<number> {
  const program = new Command("wordtide")
    .description(description)
    .version(version)
    .showHelpAfterError("Add --help to see what it takes.")
    .configureOutput({ outputError: (text, write) => write(printable(text)) })
    .exitOverride();
  for (const add of COMMANDS) add(program, machine);
  return program.parseAsync(args, { from: "user" }).then(() => 0, reportFailure);
}
