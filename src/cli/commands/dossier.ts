import type { Command } from "commander";
import { extname } from "node:path";
import { InputError } from "../../ports/input-error";
import type { Machine } from "../machine";
import { forceOption } from "../options";
import { printNotice } from "../output";
import { withProgress } from "../progress";

export function addDossierCommand(program: Command, machine: Machine): void {
  program
    .command("dossier")
    .description("write what is pinned in a study, with its methods, as one document")
    .argument("<study>", "a .wordtide file")
    .requiredOption("--out <file>", "the .html or .docx file to write")
    .addOption(forceOption())
    .action(async (file: string, { out, force }: { out: string; force?: boolean }) => {
      const format = extname(out).slice(1).toLowerCase();
      if (format !== "html" && format !== "docx")
        throw new InputError(`${out} must end in .html or .docx.`);
      await machine.reserveOutput(out, force);
      await machine.withStudy({ file }, async ({ dossier, study }) => {
        if (!study.manifest.pins?.length)
          printNotice("Nothing is pinned in this study, so the dossier has no evidence.");
        const written = await withProgress((task) => dossier.file(format, task));
        await machine.writeOutput(out, new Uint8Array(await written.arrayBuffer()), force);
      });
      printNotice(`Saved ${out}.`);
    });
}
