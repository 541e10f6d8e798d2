import { type Command, Option } from "commander";
import { readFile } from "node:fs/promises";
import { basename } from "node:path";
import { type EpochChoices, PROCEDURES } from "../../analyses/epochs/choices";
import { layoutOf, type NgramFile } from "../../analyses/epochs/ngrams/lines";
import { boundaryRows } from "../../analyses/epochs/tables";
import type { InputFile } from "../../corpus/read/input-file";
import { readText } from "../../corpus/read/sources/decode";
import { InputError } from "../../ports/input-error";
import type { Services } from "../../study/services";
import { type EpochReport, printEpochs, reportJson } from "../epoch-report";
import { findFiles } from "../find-files";
import type { Machine } from "../machine";
import { integer, repeatable, threadsOption, year } from "../options";
import { printCsv, printJson, printNotice } from "../output";
import { withProgress } from "../progress";
import { addReadingOptions, type ReadingOptions, readPaths } from "../reading";

interface Options
  extends ReadingOptions, Pick<EpochChoices, "procedure" | "epochs" | "from" | "to"> {
  terms?: string;
  test?: string;
  minus?: string;
  emotions?: boolean;
  near?: string[];
  lexicon?: string;
  english?: boolean;
  json?: boolean;
  csv?: boolean;
  threads?: number;
}

/** A folder of Ngram files may hold a few others, such as a README. */
const FILES_SNIFFED = 8;

async function inputFile(path: string): Promise<InputFile> {
  const bytes = await readFile(path).catch(() => {
    throw new InputError(`${path} could not be opened as a file.`);
  });
  return { path: basename(path), data: new Blob([bytes]) };
}

/** Reads the paths as Google Books Ngram files if they are, and otherwise as texts. */
async function read(
  services: Services,
  machine: Machine,
  paths: string[],
  options: Options,
): Promise<void> {
  const files = (await findFiles(paths)).map((file): NgramFile => ({
    ...file,
    read: (at, length) => machine.readDisk(file.location, at, length),
  }));
  const layouts = await Promise.all(files.slice(0, FILES_SNIFFED).map(layoutOf));
  if (!layouts.some(Boolean)) return void (await readPaths(services, paths, options));
  await withProgress((task) => services.epochs.useNgrams(files, task));
  const start = services.study.manifest.epochs?.from;
  if (start && options.from === undefined)
    printNotice(`The years before ${start} have few books, and are left out. --from keeps them.`);
}

/** Options that are not given leave a saved study's choices as they are. */
async function choose({ epochs: service }: Services, options: Options): Promise<void> {
  if (options.terms) {
    const text = await readText(await inputFile(options.terms), options.encoding);
    if (!/\p{L}/u.test(text)) throw new InputError(`${options.terms} lists no terms.`);
    await service.chooseTerms("terms", text);
  }
  if (options.near) await service.chooseTerms("near", options.near.join("\n"));
  if (options.lexicon) await service.useLexicon(await inputFile(options.lexicon), options.encoding);
  const { procedure, epochs, from, to, english: forceEnglish } = options;
  const given = Object.entries({ procedure, epochs, from, to, forceEnglish });
  await service.choose(Object.fromEntries(given.filter(([, value]) => value !== undefined)));
}

async function report({ epochs: service }: Services, options: Options): Promise<EpochReport> {
  const { test: term, minus, near } = options;
  const withEmotions = options.emotions || options.lexicon || options.english || near;
  if (withEmotions && !(await service.lexicon()).fits)
    throw new InputError(
      "The built-in lexicon is English, and these texts do not look English. Use --lexicon, or --english if they are.",
    );
  return withProgress(async (task) => {
    const timeline = await service.timeline(task);
    return {
      timeline,
      tests: term ? await service.tests({ term, minus }, timeline.epochs, task) : undefined,
      emotions: withEmotions ? await service.emotions(near ? "near" : "all", task) : undefined,
    };
  });
}

export function addEpochsCommand(program: Command, machine: Machine): void {
  const command = program
    .command("epochs")
    .description("divide texts into epochs, without training")
    .argument("<path...>", "texts, Google Books Ngram files with their totals, or one study")
    .option("--terms <file>", "a list of words and phrases (default: 750 from the texts)")
    .addOption(
      new Option("--procedure <name>", "ours (the default), or the paper's").choices(PROCEDURES),
    )
    .option("--epochs <n>", "how many (default: what the evidence supports)", integer(1, 16))
    .option("--from <year>", "the first year to use", year)
    .option("--to <year>", "the last year to use", year)
    .option("--test <term>", "also put this term to the six tests, epoch by epoch")
    .option("--minus <term>", "test the difference between --test and this term")
    .option("--emotions", "also give each epoch's emotion blueprint")
    .option("--near <term>", "count emotions within five words of it (repeatable)", repeatable)
    .option("--lexicon <file>", "the NRC emotion lexicon, or your own")
    .option("--english", "use the English lexicon whatever the texts look like")
    .option("--json", "print JSON")
    .addOption(
      new Option("--csv", "print the boundaries as CSV").conflicts([
        "json",
        "test",
        "emotions",
        "near",
        "lexicon",
      ]),
    )
    .addOption(threadsOption());
  addReadingOptions(command).action((paths: string[], options: Options) => {
    if (options.minus && !options.test) command.error("error: --minus needs --test");
    if ((options.from ?? -Infinity) > (options.to ?? Infinity))
      command.error("error: --from is after --to");
    if (options.epochs && options.procedure === "paper")
      command.error("error: the paper's procedure fixes the number of epochs");
    const file = paths.length === 1 && /\.wordtide$/i.test(paths[0]) ? paths[0] : undefined;
    return machine.withStudy(
      { file, threads: options.threads, unsaved: true },
      async (services) => {
        if (!file) await read(services, machine, paths, options);
        await choose(services, options);
        const result = await report(services, options);
        for (const notice of [...result.timeline.notices, ...(result.emotions?.notices ?? [])])
          printNotice(notice);
        if (options.json) return printJson(reportJson(result));
        if (!options.csv) return printEpochs(result);
        const [header, ...rows] = boundaryRows(result.timeline);
        printCsv(header.map(String), rows);
      },
    );
  });
}
