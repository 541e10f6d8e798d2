import type { Command } from "commander";
import { formatDate } from "../../corpus/read/dates/written-date";
import { type FileReport, omissionsOf } from "../../corpus/read/report";
import { lookUp } from "../../study/services/look-up";
import type { Machine } from "../machine";
import { repeatable, threadsOption } from "../options";
import { printCsv, printJson, printLine, printTable } from "../output";
import { addReadingOptions, type ReadingOptions, readPaths } from "../reading";
import { printRemarks } from "../remarks";

interface CountOptions extends ReadingOptions {
  word?: string[];
  files?: boolean;
  spellings?: boolean;
  json?: boolean;
  csv?: boolean;
  threads?: number;
}

function describeFile(file: FileReport): Record<string, string | number> {
  return {
    file: file.path,
    date: file.date ? formatDate(file.date) : "",
    datedBy: file.dateSource ?? "",
    documents: file.documents,
    tokens: file.tokens,
    leftOut: omissionsOf(file).join(" "),
  };
}

export function addCountCommand(program: Command, machine: Machine): void {
  const command = program
    .command("count")
    .description("read texts without training, and count their words by period")
    .argument("<path...>", "files or folders")
    .option(
      "--word <word>",
      "also count this word, phrase, pattern or list (repeatable)",
      repeatable,
    )
    .option("--files", "also list each file, with its date and where that came from")
    .option("--spellings", "also suggest spellings that replace each other over time")
    .option("--json", "print JSON")
    .option("--csv", "print CSV")
    .addOption(threadsOption());
  addReadingOptions(command).action((paths: string[], options: CountOptions) =>
    machine.withStudy({ threads: options.threads, unsaved: true }, async (services) => {
      const words = options.word ?? [];
      const report = await readPaths(services, paths, options);
      const periods = await services.corpus.count(words);
      for (const [index, word] of words.entries())
        if (word.trim() && periods.every(({ counts }) => !counts[index]))
          printRemarks(await lookUp(services.study, {}, word));
      const files = report.files.map(describeFile);
      const spellings = options.spellings ? await services.corpus.suggestSpellings() : undefined;
      if (options.json) {
        const skipped = files.filter(({ leftOut }) => leftOut);
        return printJson({
          periods: periods.map(({ label, documents, tokens, counts }) => ({
            label,
            documents,
            tokens,
            counts: Object.fromEntries(words.map((word, index) => [word, counts[index]])),
          })),
          skipped:
            skipped.length > 0
              ? skipped.map(({ file, leftOut }) => ({ file, reason: leftOut }))
              : undefined,
          files: options.files ? files : undefined,
          spellings,
        });
      }
      const print = options.csv ? printCsv : printTable;
      if (options.files) {
        print(
          ["file", "date", "dated by", "documents", "tokens", "left out"],
          files.map(Object.values),
        );
        printLine();
      }
      if (spellings) {
        const respellings = spellings.flatMap((change) =>
          change.words.map(({ from, to, period, uses }) => [
            `${change.from}=${change.to}`,
            from,
            to,
            period,
            uses,
          ]),
        );
        print(["change", "old", "new", "from", "uses"], respellings);
        printLine();
      }
      print(
        ["period", "documents", "tokens", ...words],
        periods.map(({ label, documents, tokens, counts }) => [
          label,
          documents,
          tokens,
          ...counts,
        ]),
      );
    }),
  );
}
