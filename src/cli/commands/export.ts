import { type Command, Option } from "commander";
import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import {
  VECTOR_FORMATS,
  vectorFileName,
  type VectorFormat,
} from "../../model/files/write-word2vec";
import { InputError } from "../../ports/input-error";
import type { Machine } from "../machine";
import { forceOption, modelOption } from "../options";
import { printNotice } from "../output";
import { withProgress } from "../progress";

interface ExportOptions {
  vectors: string;
  format: VectorFormat;
  model?: string;
  force?: boolean;
}

export function addExportCommand(program: Command, machine: Machine): void {
  program
    .command("export")
    .description("write each period's vectors as a word2vec file that gensim loads")
    .argument("<study>", "a .wordtide file")
    .requiredOption("--vectors <dir>", "the folder to write into, such as DIR/1840s.txt")
    .addOption(
      new Option("--format <format>", "word2vec's text (.txt) or binary (.bin) format")
        .choices(VECTOR_FORMATS)
        .default("text"),
    )
    .addOption(modelOption())
    .addOption(forceOption())
    .action((file: string, { vectors: folder, format, model, force }: ExportOptions) =>
      machine.withStudy({ file, skipTexts: true }, async ({ study, vectors }) => {
        const { id, periods, ready } = study.model(model);
        if (!ready) throw new InputError(`The model "${id}" has no vectors: it is unfinished.`);
        await mkdir(folder, { recursive: true }).catch((error: NodeJS.ErrnoException) => {
          throw error.code === "EEXIST" ? new InputError(`${folder} is not a folder.`) : error;
        });
        // All are checked first: a folder of texts has files of just these names.
        const paths = periods.map((period) => join(folder, vectorFileName(period, format)));
        for (const path of paths) await machine.reserveOutput(path, force);
        await withProgress(async ({ onProgress }) => {
          for (const [index, path] of paths.entries()) {
            onProgress?.({ task: `Writing ${periods[index].label}`, done: index / paths.length });
            const blob = await vectors.exportPeriod(id, index, format);
            await machine.writeOutput(path, blob.stream(), force);
          }
        });
        printNotice(
          `Saved the vectors of ${paths.length === 1 ? "one period" : `${paths.length} periods`} in ${folder}.`,
        );
      }),
    );
}
