import type { Command } from "commander";
import { type RobustnessRow, robustnessSheet } from "../../analyses/change/robustness";
import type { Machine } from "../machine";
import { integer, modelOption, threadsOption } from "../options";
import { printNotice } from "../output";
import { withProgress } from "../progress";
import { addSheetOptions, printSheet, type SheetOptions } from "../sheet";

interface Options extends SheetOptions {
  model?: string;
  threads?: number;
  retrain?: number;
}

export function addRobustnessCommand(program: Command, machine: Machine): void {
  const command = program
    .command("robustness")
    .description("test words again under other samples, period boundaries, documents and trainings")
    .argument("<study>", "a .wordtide file")
    .argument("[query...]", "words, phrases, patterns, lists or @concepts (default: those starred)")
    .option(
      "--retrain <n>",
      "also train so many models from other seeds, and test in those",
      integer(1, 20),
    );
  addSheetOptions(command)
    .addOption(modelOption())
    .addOption(threadsOption())
    .action(async (file: string, queries: string[], options: Options) => {
      const rows = await machine.withStudy(
        { file, threads: options.threads },
        async ({ robustness, training, study }) => {
          const { id } = study.model(options.model);
          const check = (): Promise<RobustnessRow[]> =>
            withProgress((task) =>
              robustness.check(id, queries.length > 0 ? queries : undefined, task),
            );
          // A mistake in the question is told before the long work.
          const rows = await check();
          const { retrain = 0 } = options;
          for (let done = 0; done < retrain; done++) {
            printNotice(`Training from another seed (${done + 1} of ${retrain}).`);
            await training.run(await training.repeat(id));
          }
          return retrain > 0 ? check() : rows;
        },
      );
      printSheet(robustnessSheet(rows), options);
    });
}
