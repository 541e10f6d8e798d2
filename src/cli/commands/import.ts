import type { Command } from "commander";
import { createReadStream } from "node:fs";
import { parse } from "node:path";
import { buffer } from "node:stream/consumers";
import type { DiskFile } from "../../corpus/read/input-file";
import type { VectorInput } from "../../model/files/vector-files";
import { checkModelName } from "../../study/model-names";
import { findFiles } from "../find-files";
import type { Machine } from "../machine";
import { forceOption, integer } from "../options";
import { printNotice, printTable } from "../output";
import { withProgress } from "../progress";

interface Options {
  out: string;
  into?: string;
  sharedSpace?: boolean;
  maxWords?: number;
  name?: string;
  force?: boolean;
}

function opened({ path, location, size }: DiskFile): VectorInput {
  const read = async (start: number, length: number): Promise<Uint8Array> =>
    new Uint8Array(await buffer(createReadStream(location, { start, end: start + length - 1 })));
  return { path, data: { size, read } };
}

export function addImportCommand(program: Command, machine: Machine): void {
  program
    .command("import")
    .description("make a study of word2vec, GloVe or HistWords vectors, one file for each period")
    .argument("<path...>", "files, folders or zips, with files named as in 1850s.txt or 1850-w.npy")
    .requiredOption("--out <study>", "the .wordtide file to write")
    .option("--shared-space", "the periods are already aligned (default: align them by Procrustes)")
    .option("--max-words <n>", "keep only the first words of each file", integer(1))
    .option("--into <study>", "start from this study, to compare with its models")
    .option("--name <name>", "of the model")
    .addOption(forceOption())
    .action(
      async (paths: string[], { out, into, force, sharedSpace = false, ...options }: Options) => {
        await machine.reserveOutput(out, force);
        const files = (await findFiles(paths)).map(opened);
        await machine.withStudy({ file: into, name: parse(out).name }, async (services) => {
          if (options.name) checkModelName(services.study.manifest.models, options.name);
          const { model, notices } = await withProgress((task) =>
            services.vectors.import(files, { ...options, sharedSpace }, task),
          );
          await machine.saveStudy(services, out, { force });
          for (const notice of notices) printNotice(notice);
          const { periods } = await services.study.embedding(model);
          printTable(
            ["period", "words"],
            periods.map(({ label, words }) => [label, words.length]),
          );
          printNotice(`Saved ${out}.`);
        });
      },
    );
}
