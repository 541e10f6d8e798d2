import type { Command } from "commander";
import { robustnessSheet } from "../../analyses/change/robustness";
import type { Machine } from "../machine";
import { modelOption, threadsOption } from "../options";
import { withProgress } from "../progress";
import { addSheetOptions, printSheet, type SheetOptions } from "../sheet";

interface Options extends SheetOptions {
  model?: string;
  threads?: number;
}

export function addRobustnessCommand(program: Command, machine: Machine): void {
  const command = program
    .command("robustness")
    .description("test words again under other seeds, period boundaries and documents")
    .argument("<study>", "a .wordtide file")
    .argument(
      "[query...]",
      "words, phrases, patterns, lists or @concepts (default: those starred)",
    );
  addSheetOptions(command)
    .addOption(modelOption())
    .addOption(threadsOption())
    .action(async (file: string, queries: string[], options: Options) => {
      const rows = await machine.withStudy({ file, threads: options.threads }, ({ robustness }) =>
        withProgress((task) =>
          robustness.check(options.model, queries.length > 0 ? queries : undefined, task),
        ),
      );
      printSheet(robustnessSheet(rows), options);
    });
}
