import { type Command, Option } from "commander";
import { readFile, stat } from "node:fs/promises";
import { type Accuracy, bandFor } from "../../analyses/dating/accuracy";
import { INTERVAL } from "../../analyses/dating/calendar";
import { type Classifier, CLASSIFIERS, type Dating } from "../../analyses/dating/dating";
import { LIMITS, megabytes } from "../../corpus/limits";
import { readTextFile } from "../../corpus/read/text-file";
import { spanLabel, yearLabel } from "../../corpus/years";
import { InputError } from "../../ports/input-error";
import type { Machine } from "../machine";
import { modelOption, threadsOption } from "../options";
import { printJson, printLine, printNotice, printTable } from "../output";
import { withProgress } from "../progress";

interface DateOptions {
  classifier: Classifier;
  model?: string;
  encoding?: string;
  accuracy?: boolean;
  save?: boolean;
  json?: boolean;
  threads?: number;
}

function percent(share: number): string {
  return `${(100 * share).toFixed(1)}%`;
}

async function readText(path: string, encoding?: string): Promise<string> {
  const status = await stat(path).catch(() => undefined);
  if (!status) throw new InputError(`${path} does not exist.`);
  if (status.isDirectory()) throw new InputError(`${path} is a folder. Name the files in it.`);
  if (status.size > LIMITS.wholeFile)
    throw new InputError(`${path} is larger than the limit of ${megabytes(LIMITS.wholeFile)}.`);
  return readTextFile({ path, data: new Blob([await readFile(path)]) }, encoding);
}

function printDating(file: string, dating: Dating, accuracy?: Accuracy): void {
  const { year, interval, periods, earlier, later, words } = dating;
  printLine(
    `${file}: about ${yearLabel(year)} (${100 * INTERVAL}% range ${spanLabel(interval).replace("–", "-")})\n`,
  );
  printTable(
    ["period", "probability"],
    periods.map(({ period, probability }) => [period, percent(probability)]),
  );
  printLine(`\nPulled earlier by: ${earlier.map(({ word }) => word).join(", ") || "no word"}`);
  printLine(`Pulled later by: ${later.map(({ word }) => word).join(", ") || "no word"}`);
  const band = accuracy && bandFor(accuracy, words);
  if (!band) return;
  const source = accuracy.heldOut === "parts" ? "parts of files (too kind a test)" : "documents";
  printLine(
    `On passages of ${band.shortest}-${band.longest} words from unseen ${source}, the period was right for ${percent(band.rightPeriod)}, and the mean error was ${band.meanError.toFixed(1)} years (a constant guess: ${band.guess.meanError.toFixed(1)}).`,
  );
}

export function addDateCommand(program: Command, machine: Machine): void {
  program
    .command("date")
    .description("estimate when a text was written")
    .argument("<study>", "a .wordtide file")
    .argument("<file...>", "the text, in any format that a corpus may have; or several")
    .addOption(
      new Option("--classifier <name>", "word frequencies, or the paper's vectors and forest")
        .choices(CLASSIFIERS)
        .default("frequencies"),
    )
    .option("--accuracy", "measure the forest's accuracy too, which trains the vectors again")
    .option("--save", "keep the classifier in the study, for later runs and for shared copies")
    .option("--json", "print JSON: one object, or a list for several files")
    .option("--encoding <name>", "of files that are not UTF-8, such as windows-1252")
    .addOption(modelOption())
    .addOption(threadsOption())
    .action(async (study: string, files: string[], options: DateOptions) => {
      const { model, classifier, threads } = options;
      if (options.save) await machine.reserveOutput(study, true);
      const request = { model, classifier, asTrained: model !== undefined };
      await machine.withStudy({ file: study, threads }, async (services) => {
        const { dating } = services;
        const answers: (Dating & { file: string })[] = [];
        for (const file of files) {
          const text = await readText(file, options.encoding);
          const answer = await withProgress((task) => dating.date(text, request, task));
          for (const caution of answer.cautions) printNotice(`${file}: ${caution}`);
          answers.push({ file, ...answer });
        }
        const measured = classifier !== "forest" || options.accuracy;
        const accuracy = measured
          ? await withProgress((task) => dating.accuracy(request, task))
          : undefined;
        if (options.save) await machine.saveStudy(services, study, { force: true });

        if (options.json) {
          const objects = answers.map((answer) => ({ ...answer, accuracy }));
          return printJson(files.length > 1 ? objects : objects[0]);
        }
        answers.forEach((answer, index) => {
          if (index > 0) printLine();
          printDating(answer.file, answer, accuracy);
        });
      });
    });
}
