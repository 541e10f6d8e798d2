import type { Command } from "commander";
import { resolve } from "node:path";
import { InputError } from "../../ports/input-error";
import type { Machine } from "../machine";
import { forceOption } from "../options";
import { printNotice } from "../output";
import { withProgress } from "../progress";

interface Options {
  out: string;
  notes: boolean;
  names?: boolean;
  pins?: boolean;
  senses?: boolean;
  force?: boolean;
}

export function addShareCommand(program: Command, machine: Machine): void {
  program
    .command("share")
    .description("save a copy of a study that leaves out its texts")
    .argument("<study>", "a .wordtide file")
    .requiredOption("--out <file>", "the copy to write")
    .option("--no-notes", "leave out stars, notes, marks and concepts too")
    .option("--names", "keep the documents' names and full dates")
    .option("--senses", "keep the senses that you have named or coded, without their passages")
    .option("--pins", "keep the dossier's pins, with their passages and notes")
    .addOption(forceOption())
    .action(async (file: string, { out, force, ...choices }: Options) => {
      if (resolve(out) === resolve(file))
        throw new InputError(`${file} would lose its texts. Give the copy another name.`);
      await machine.reserveOutput(out, force);
      await machine.withStudy({ file }, (services) => {
        if (!services.study.manifest.hasTexts)
          printNotice(`${file} is a shared copy already, so its words and names stay as they are.`);
        return withProgress((task) =>
          machine.saveStudy(services, out, { kind: "shared", ...choices, force, task }),
        );
      });
      printNotice(
        `Saved ${out}, which holds no texts${choices.pins ? " but what is pinned" : ""}.`,
      );
    });
}
