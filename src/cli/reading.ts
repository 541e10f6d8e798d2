import { type Command, InvalidArgumentError, Option } from "commander";
import type { Merge } from "../corpus/choices";
import { filtersOf } from "../corpus/filters";
import { divide, type Division } from "../corpus/periods";
import { parseDate } from "../corpus/read/dates/written-date";
import { type FileReport, needsAttention, type ReadingReport } from "../corpus/read/report";
import { checkEncoding } from "../corpus/read/sources/decode";
import { wildcard } from "../corpus/words/spelling";
import { noticeOf } from "../library/answers";
import { InputError } from "../ports/input-error";
import type { Services } from "../study/services";
import { findFiles } from "./find-files";
import { integer, pair, repeatable, sides, year } from "./options";
import { printNotice } from "./output";
import { withProgress } from "./progress";

export interface ReadingOptions {
  encoding?: string;
  date?: string[];
  yearInName?: "first" | "last";
  textColumn?: string;
  keepFarDates?: boolean;
  dateColumn?: string;
  split?: boolean;
  keepDuplicates?: boolean;
  keepNearDuplicates?: boolean;
  keepCase?: boolean;
  lemmas?: boolean;
  keepLabels?: boolean;
  keepLabel?: string[];
  sentenceFilter?: boolean;
  phrase?: string[];
  merge?: string[];
  replace?: string[];
  strict?: boolean;
  period?: number;
  boundaries?: number[];
  filter?: string[];
  exclude?: string[];
  straddling?: "middle";
}

const MOST_NOTICES = 50;

function date(text: string, earlier?: string[]): string[] {
  if (!parseDate(sides(text)[1]))
    throw new InvalidArgumentError("Write a date such as 1853, 1850s, 1850-1874 or 1853-04-02.");
  return repeatable(text, earlier);
}

function encoding(label: string): string {
  try {
    return checkEncoding(label);
  } catch (error) {
    throw new InvalidArgumentError((error as Error).message);
  }
}

/** Adds the options on how files are read and divided into periods, which `readPaths` obeys. */
export function addReadingOptions(command: Command): Command {
  const years = (text: string): number[] => text.split(",").map(year);
  return command
    .optionsGroup("Files:")
    .option("--encoding <name>", "of files that are not UTF-8, such as windows-1252", encoding)
    .option("--date <[name=]date>", "date the undated files, or those named (repeatable)", date)
    .addOption(
      new Option("--year-in-name <which>", "where a name holds several years").choices([
        "first",
        "last",
      ]),
    )
    .option("--keep-far-dates", "believe dates that are far from all the others")
    .option("--text-column <name>", "a table's column of texts, or several: headline+body")
    .option("--date-column <name>", "a table's column of dates")
    .option("--split", "start a new document at each blank line")
    .option("--keep-duplicates", "count every copy of a document")
    .option("--keep-near-duplicates", "count once only the copies that are identical")
    .option("--strict", "fail if any file cannot be read or dated")
    .optionsGroup("Words:")
    .option("--keep-case", 'tell "Bill" from "bill"')
    .option("--lemmas", "read lemmas, in files that have them")
    .option("--phrase <words>", "treat as one word (repeatable)", repeatable)
    .option(
      "--merge <words=word>",
      "such as colour=color or 'nation*=nation' (repeatable)",
      pair("colour,coloure=color"),
    )
    .option(
      "--replace <letters=letters>",
      "within words, such as qv=kv (repeatable)",
      pair("qv=kv"),
    )
    .option("--keep-labels", 'keep speaker labels and "(Applause)"')
    .option("--keep-label <label>", "keep this one (repeatable)", repeatable)
    .option("--sentence-filter", "drop sentences that are short or mostly unknown words")
    .optionsGroup("Periods:")
    .option("--period <years>", "years a period (default: 10)", integer(1, 5000))
    .addOption(
      new Option("--boundaries <years>", "where new periods start, such as 1914,1945")
        .argParser(years)
        .conflicts("period"),
    )
    .addOption(
      new Option(
        "--straddling <how>",
        "use a document that spans periods, in the middle one",
      ).choices(["middle"]),
    )
    .option(
      "--filter <facet=value>",
      "use only these, such as genre=fic (repeatable)",
      pair("genre=fic"),
    )
    .option(
      "--exclude <name>",
      "leave out the documents named; * is a wildcard (repeatable)",
      repeatable,
    )
    .optionsGroup("Options:");
}

function mergesOf({ merge = [], replace = [] }: ReadingOptions): Merge[] {
  return [
    ...replace.map(sides).map(([from, to]): Merge => ({ kind: "letters", from, to })),
    ...merge.map(sides).map(([from, to]): Merge => ({ kind: "words", from: from.split(","), to })),
  ];
}

async function divisionOf({ study }: Services, options: ReadingOptions): Promise<Division> {
  const { documents } = await study.corpus();
  const excluded = options.exclude?.flatMap((pattern) => {
    const tests = [pattern, `*/${pattern}`].map(wildcard);
    const named = documents.where((at) =>
      tests.some((fits) => fits(documents.nameOf(at)) || fits(documents.seriesOf(at).file)),
    );
    if (named.length === 0) throw new InputError(`No document is named "${pattern}".`);
    return named.map((at) => documents.nameOf(at));
  });
  const { period, boundaries, straddling } = options;
  const periods = boundaries
    ? { years: 1, boundaries }
    : period
      ? { years: period }
      : study.manifest.division;
  return {
    ...periods,
    straddling,
    excluded,
    filters: filtersOf(documents, options.filter?.map(sides)),
  };
}

function remedyFor({ problem, undated }: FileReport): string {
  if (problem?.kind === "encoding") return " Use --encoding, as in --encoding windows-1252.";
  if (problem?.kind === "columns") return " Use --text-column or --date-column.";
  if (undated.isFar) return " Use --keep-far-dates or --date.";
  if (undated.candidates.length > 1) return " Use --year-in-name or --date.";
  return undated.count > 0 ? " Use --date." : "";
}

function tell({ files, labels }: ReadingReport, options: ReadingOptions): void {
  const notices = files.flatMap((file) => {
    const notice = noticeOf(file);
    return notice ? notice + remedyFor(file) : [];
  });
  for (const notice of notices.slice(0, MOST_NOTICES)) printNotice(notice);
  if (notices.length > MOST_NOTICES)
    printNotice(
      `…and ${notices.length - MOST_NOTICES} more files. "wordtide count --files" lists them all.`,
    );
  const dropped = labels.filter(([label]) => !options.keepLabel?.includes(label));
  if (dropped.length > 0 && !options.keepLabels) {
    const examples = dropped
      .slice(0, 3)
      .map(([label]) => `"${label}"`)
      .join(", ");
    printNotice(
      `Speaker labels and stage directions, such as ${examples}, are left out. --keep-labels keeps them.`,
    );
  }
}

/** Reads files and folders into the open study and sets its periods, telling what it leaves out. */
export async function readPaths(
  services: Services,
  paths: string[],
  options: ReadingOptions,
): Promise<ReadingReport> {
  const files = findFiles(paths);
  const dates = (options.date ?? []).map(sides).map(([pattern, date]) => ({ pattern, date }));
  const choices = {
    ...options,
    date: dates.findLast(({ pattern }) => !pattern)?.date,
    dates: dates.filter(({ pattern }) => pattern),
    splitAtBlankLines: options.split,
    keptLabels: options.keepLabel,
    phrases: options.phrase,
    merges: mergesOf(options),
  };
  const report = await withProgress((task) => services.corpus.add(files, choices, task));
  tell(report, options);
  if (report.files.length === 0) throw new InputError(`There are no files in ${paths.join(", ")}.`);
  if (!services.study.manifest.corpus) throw new InputError("No dated text could be read.");
  if (options.strict && report.files.some(needsAttention))
    throw new InputError("Some files could not be read or dated.");

  const division = await divisionOf(services, options);
  await services.corpus.setDivision(division);
  const corpus = await services.study.corpus();
  const { periods, straddling } = divide(corpus, division);
  if (straddling.length > 0 && !division.straddling) {
    const message = `Left out for spanning several periods: ${straddling.length} of the documents, such as ${corpus.documents.nameOf(straddling[0])}. Use a longer --period, --boundaries or --straddling middle.`;
    if (periods.length === 0 || options.strict) throw new InputError(message);
    printNotice(message);
  }
  if (periods.length === 0) throw new InputError("The filters leave no documents.");
  return report;
}
