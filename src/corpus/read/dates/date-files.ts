import { Dictionary } from "../../../numeric/dictionary";
import type { ReadingChoices } from "../../choices";
import type { DocumentDate } from "../../corpus";
import type { Description, Facets, SourceFile, SourceText } from "../catalogue";
import { matchKey, nameOf, stemsOf, withoutExtension } from "../sources/paths";
import { textsOf } from "../text-table";
import { datesFromNames, folderDate } from "./name-dates";
import { usualYears, type YearSize } from "./outliers";
import { faultOf, formatDate, namesEra, parseDate } from "./written-date";

/** A text's date and where it came from, or why it has none. */
export type Dating =
  | { date: DocumentDate; source: string; written?: string }
  | { date?: undefined; reason: string; candidates?: DocumentDate[]; isFar?: boolean };

export interface DatedFile {
  file: SourceFile;
  /** From its folders and from metadata tables. */
  facets: Facets;
  dateOf(text: SourceText): Dating;
  /** For a metadata table or a METS file: how many of the files it describes are here. */
  describes: number;
}

interface Described extends Description {
  by: SourceFile;
}

/** Finds what describes a file, by the longest ending of its path that anything names. */
function describer(files: SourceFile[]): (path: string) => Described[] {
  const byKey = new Map<string, Described[]>();
  const byName = new Map<string, Described[]>();
  const add = (index: Map<string, Described[]>, key: string, described: Described): void => {
    if (!index.has(key)) index.set(key, []);
    index.get(key)!.push(described);
  };
  for (const by of files) {
    const folder = by.path.slice(0, -nameOf(by.path).length).normalize("NFC").toLowerCase();
    for (const description of by.descriptions ?? []) {
      const key = matchKey(description.file);
      add(byKey, folder + key, { ...description, by });
      // Every issue of a newspaper has a page "0001.xml", so METS speaks only of its own folder.
      if (!by.table) continue;
      if (folder) add(byKey, key, { ...description, by });
      add(byName, nameOf(key), { ...description, by });
    }
  }
  // What names one file in full is not the beginning of another's name.
  const whole = new Set(files.map(({ path }) => nameOf(matchKey(path))));
  return (path) => {
    if (byKey.size === 0) return [];
    const parts = matchKey(path).split("/");
    for (let start = 0; start < parts.length; start++) {
      const key = parts.slice(start).join("/");
      const found = byKey.get(key) ?? byKey.get(withoutExtension(key));
      if (found) return found;
    }
    const namesakes = byName.get(parts[parts.length - 1]) ?? [];
    if (namesakes.length > 0) return namesakes.length === 1 ? namesakes : [];
    return (
      stemsOf(parts.join("/"))
        .map((stem) => (whole.has(stem) ? undefined : byKey.get(stem)))
        .find((found) => found?.[0].by.table) ?? []
    );
  };
}

/** The folders that tell files apart, other than dates, as "folder", "folder 2" and so on. */
function folderFacets(paths: string[]): Facets[] {
  const folders = paths.map((path) =>
    path
      .split("/")
      .slice(0, -1)
      .filter((folder) => !/^\d{1,4}$/.test(folder) && !folderDate(folder)),
  );
  const depth = folders.reduce((deepest, path) => Math.max(deepest, path.length), 0);
  const levels = Array.from({ length: depth }, (_, level) => level).filter((level) =>
    folders.some((path) => path[level] !== folders[0][level]),
  );
  return folders.map((path, index) => {
    const genre = /^(fic|mag|news|nf|acad)_\d{4}_\d+\./.exec(nameOf(paths[index]))?.[1];
    const named = levels.flatMap((level, nth) =>
      path[level] ? [[nth ? `folder ${nth + 1}` : "folder", path[level]]] : [],
    );
    return Object.fromEntries(genre ? [...named, ["genre", genre]] : named);
  });
}

function fromDescriptions(described: Described[]): Dating | undefined {
  const written = described.filter(({ date }) => date);
  if (written.length === 0) return;
  const table = nameOf(written[0].by.path);
  const dates = written.map(({ date }) => parseDate(date!));
  const [date] = dates;
  if (!date)
    return {
      reason: `${table} dates it "${written[0].date}", which ${faultOf(written[0].date!)}.`,
    };
  const other = dates.find((other) => other && other.from !== date.from);
  if (!other) return { date, source: table, written: written[0].date };
  return { reason: `${table} gives it two dates.`, candidates: [date, other] };
}

/** Those on which a table's rows for one file agree. It may have a row for each speech in it. */
function agreedFacets(described: Described[]): Facets {
  const facets: Facets = Object.assign({}, ...described.map(({ facets }) => facets));
  for (const { facets: own } of described.slice(0, -1))
    for (const name in own) if (own[name] !== facets[name]) delete facets[name];
  return facets;
}

/** Turns each date that lies far from all the others into a question. */
function doubtFarDates(dated: DatedFile[]): void {
  const sizes = new Map<number, YearSize>();
  for (const { file, dateOf } of dated)
    for (const text of textsOf(file.texts)) {
      const { date } = dateOf(text);
      if (!date) continue;
      let size = sizes.get(date.from);
      if (!size) sizes.set(date.from, (size = { texts: 0, bytes: 0 }));
      size.texts++;
      for (const { from, to } of text.pieces) size.bytes += to - from;
    }
  const usual = usualYears(sizes);
  for (const entry of dated) {
    const { file, dateOf } = entry;
    if (!usual || file.choices.keepFarDates) continue;
    entry.dateOf = (text) => {
      const dating = dateOf(text);
      const { date } = dating;
      if (!date || (date.from >= usual.from && date.from <= usual.to)) return dating;
      if (dating.source === "you" || namesEra(dating.written ?? "")) return dating;
      const typed = parseDate(file.choices.date ?? "");
      if (typed) return { date: typed, source: "you" };
      const reason = `${formatDate(date)}, from ${dating.source}, is far from all the other dates (${formatDate(usual)}).`;
      return { reason, candidates: [date], isFar: true };
    };
  }
}

/** Dates by the user's word, then a metadata table, the file's contents, its name and its folder. */
export function dateFiles(files: SourceFile[], choices: ReadingChoices): DatedFile[] {
  const withTexts = files.filter((file) => file.texts.length > 0 && !file.choices.replaced);
  // Many timestamps fall on one day, and their documents share its date.
  const days = new Dictionary((date?: DocumentDate) => JSON.stringify(date));
  const shared = (date?: DocumentDate): DocumentDate | undefined =>
    days.values[days.numberOf(date)];
  const parsed = new Map<string, DocumentDate | undefined>();
  const read = (written: string): DocumentDate | undefined =>
    parsed.get(written) ??
    (parsed.has(written)
      ? undefined
      : parsed.set(written, shared(parseDate(written))).get(written));
  const describe = describer(files);
  const names = datesFromNames(withTexts, choices.yearInName);
  const folders = folderFacets(withTexts.map(({ path }) => path));
  const dated = new Map(
    files.map((file): [SourceFile, DatedFile] => [
      file,
      { file, facets: {}, describes: 0, dateOf: () => ({ reason: "It has no text." }) },
    ]),
  );

  withTexts.forEach((file, index) => {
    const described = describe(file.path);
    for (const by of new Set(described.map(({ by }) => by))) dated.get(by)!.describes++;
    const typed = file.choices.date ? parseDate(file.choices.date) : undefined;
    const given = typed && { date: typed, source: "you" };
    const listed = fromDescriptions(described);
    const name = names[index];
    const candidates = name.date ? [] : name.candidates;
    const reason =
      candidates.length > 1
        ? `Its name might mean ${candidates.map(formatDate).join(" or ")}, and the other names do not settle it.`
        : candidates.length === 1
          ? `The ${formatDate(candidates[0])} in its name looks like a number rather than a year.`
          : "Neither its name nor its folder gives a year.";
    const source = file.datedBy ?? "its contents";
    const entry = dated.get(file)!;
    entry.facets = Object.assign(folders[index], agreedFacets(described));
    entry.dateOf = (text) => {
      const date = text.date ? read(text.date) : undefined;
      const own = date && {
        date,
        written: text.date,
        source: text.mayBeLater ? `${source}, which may date a reprint` : source,
      };
      const isRow = text.part !== undefined;
      if (isRow && text.date !== undefined) {
        if (own || given) return (own || given)!;
        const why = text.date
          ? `The date "${text.date}" ${faultOf(text.date)}.`
          : "The date is missing.";
        return { reason: why };
      }
      const outranked = text.mayBeLater && name.date && name.source === "its name";
      return given || listed || (!outranked && own) || (name.date ? name : { reason, candidates });
    };
  });
  doubtFarDates([...dated.values()]);
  return [...dated.values()];
}
