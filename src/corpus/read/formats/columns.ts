import type { TableColumns } from "../catalogue";
import { dateColumn } from "../dates/date-column";
import { namesEra, parseDate } from "../dates/written-date";
import { matchKey, nameOf } from "../sources/paths";
import type { Source } from "./format";

export type Row = string[];

const TEXT =
  /^(?:(?:full|raw|clean|plain|ocr|article|speech|body|document) ?)?(?:te[kx]s?t[eo]?|testo|contents?|body|transcript(?:ion)?|speech|article|ocr|inhalt|teksti|sisältö|brödtext|selftext|本文)$/;
/** Parts of an article that stand above its body. */
const HEADLINE =
  /^(?:head ?line|heading|sub ?(?:head(?:line|ing)?|title)|schlagzeile|überschrift|untertitel|otsikko|titular|kop|overskrift|見出し)$/;
const LEAD =
  /^(?:lead|lede|lead paragraph|intro(?:duction)?|standfirst|teaser|abstract|ingress|ingressi|vorspann|chapeau|chapô|entradilla|tiivistelmä?a?)$/;
/** An article's title is its headline, but that of a speech or a letter is an archivist's. */
const TITLE = /^(?:title|titel|titre|t[ií]tulo|titolo|rubrik)$/;
const WHOLE_TEXT = /text|speech|transcript|ocr/;
const ABOUT =
  /title|titel|name|author|speaker|source|note|comment|remark|summary|descr|translat|cit|ref|publi|place|address|keyword|tag|topic|subject|lemma|token|clean|norm|stem|pos$/;
const FILE = /^(?:file|file ?name|file ?path|path|fname|text file|datei(?:name)?|fichier|filnamn)$/;
const DATE =
  /^(?:date|year|decade|datum|jahr|år|jaar|année|annee|anno|año|fecha|年|日付|first edition|(?:publication|pub|issue) ?(?:date|year)|(?:date|year) (?:of publication|published|issued)|published)$/;
const FILE_NAME = /^.{1,200}\.(?:txt|xml|md|html?|pdf|docx|gz)$/i;
const DATE_LIKE = /date|year|datum|jahr|time|period|issued|publish|created|written|when/;
const OTHER_NUMBER =
  /birth|born|death|died|modif|updat|access|digit|retriev|scan|download|export|upload|count|words|token|page|length|size|\b(?:id|no|nr|number|index)\b|id$/;

/** A heading whatever its case and punctuation: "Full_Text " is "full text". */
function plain(heading: string): string {
  return heading
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim();
}

export function isTextHeading(heading: string): boolean {
  return heading.split(" + ").some((part) => TEXT.test(plain(part)));
}

/** Whether a line of a text file is a table's header, as in what Excel saves as "Unicode text". */
export function isHeaderLine(line: string): boolean {
  const cells = line.length < 1000 ? line.split(/[\t,;|]/) : [];
  if (cells.length < 2 || cells.some((cell) => cell.trim().split(" ").length > 3)) return false;
  const headings = cells.map(plain);
  const has = (name: RegExp): boolean => headings.some((heading) => name.test(heading));
  return has(DATE) && (has(TEXT) || has(FILE));
}

function filled(row: Row): number {
  return row.filter((cell) => cell.trim()).length;
}

/** The commonest of some numbers, and the largest if several are as common. */
export function modeOf(values: number[]): number {
  const counts = new Map<number, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort(([a, m], [b, n]) => n - m || b - a)[0]?.[0] ?? 0;
}

/** The columns' names, and the first row of data. A title may stand above them, or they may be missing. */
export function findHeader(rows: Row[]): { columns: string[]; start: number } {
  const width = modeOf(rows.map(filled).filter((count) => count > 1)) || 1;
  const top = rows.slice(0, 30);
  const couldHead = (row: Row): boolean =>
    row.every(
      (cell) =>
        cell.length < 80 && (!parseDate(cell) || (/\p{L}{4}/u.test(cell) && !/\d/.test(cell))),
    );
  const known = (cell: string): boolean =>
    [TEXT, FILE, DATE].some((name) => name.test(plain(cell)));
  const named = top.findIndex(
    (row) => couldHead(row) && row.some(known) && filled(row) >= Math.min(2, width),
  );
  const firstFull = Math.max(
    0,
    top.findIndex((row) => filled(row) >= width),
  );
  const header = named >= 0 ? named : couldHead(top[firstFull] ?? []) ? firstFull : -1;
  const length = header >= 0 ? (rows[header]?.length ?? 0) : rows[firstFull].length;
  const columns: string[] = [];
  for (let column = 0; column < length; column++) {
    const heading = rows[header]?.[column].trim() || `Column ${column + 1}`;
    columns.push(columns.includes(heading) ? `${heading} ${column + 1}` : heading);
  }
  return { columns, start: header >= 0 ? header + 1 : firstFull };
}

export function findColumn(columns: string[], name: string): number {
  const exact = columns.indexOf(name);
  return exact >= 0 ? exact : columns.findIndex((column) => plain(column) === plain(name));
}

interface Column {
  name: string;
  heading: string;
  cells: string[];
}

function share(cells: string[], test: (cell: string) => unknown): number {
  return cells.filter(test).length / (cells.length || 1);
}

function best(columns: Column[], score: (column: Column) => number): Column[] {
  const scores = columns.map(score);
  const top = scores.reduce((a, b) => Math.max(a, b), 0);
  return top > 0 ? columns.filter((_, index) => scores[index] === top) : [];
}

function dateScore({ name, heading, cells }: Column): number {
  const isNamed = DATE.test(heading);
  if (FILE.test(heading)) return 0;
  if (!isNamed && OTHER_NUMBER.test(heading)) return 0;
  const rank = isNamed ? 3 : DATE_LIKE.test(heading) ? 2 : 1;
  const written = rank > 1 ? dateColumn(cells, name) : String;
  const dated = share(cells, (cell) =>
    rank > 1
      ? parseDate(written(cell))
      : cell.length < 30 &&
        !FILE_NAME.test(cell) &&
        ((parseDate(cell)?.from ?? 0) >= 1000 ||
          (cell.length > 4 && namesEra(cell) && parseDate(cell))),
  );
  if (dated >= (rank > 1 ? 0.5 : 0.9)) return rank;
  // Dates that cannot be read are then reported row by row.
  return isNamed || (rank > 1 && share(cells, (cell) => /^\d+[-./]\w+/.test(cell)) > 0.5) ? 0.5 : 0;
}

/** Letters a cell, with a Chinese or Japanese character counted as three. */
function meanLength({ cells }: Column): number {
  const lengthOf = (cell: string): number => {
    const start = cell.slice(0, 2000);
    if (/^(?:https?:|\S+\.[a-z]{2,4}$)/.test(start)) return 0;
    return start.replace(/\P{L}/gu, "").replace(/[\u3040-\u9fff]/g, "xxx").length;
  };
  return cells.reduce((sum, cell) => sum + lengthOf(cell), 0) / (cells.length || 1);
}

const wordsOf = (cell = ""): string[] =>
  cell
    .slice(0, 2000)
    .toLowerCase()
    .match(/[\u3040-\u9fff]{1,2}|\p{L}+/gu) ?? [];

/** The column of texts, with any that hold their headlines and leads, in the order of reading. */
function partsOf(main: Column, columns: Column[]): Column[] {
  const isArticle =
    /body|content|selftext/.test(main.heading) ||
    columns.some(({ heading }) => HEADLINE.test(heading));
  const isLead = (heading: string): boolean =>
    LEAD.test(heading) || (isArticle && heading === "description");
  const hasLead = columns.some(({ heading }) => isLead(heading));
  const isPart = (column: Column): boolean => {
    const { heading, cells } = column;
    if (column === main) return true;
    if (cells.length === 0) return false;
    if (HEADLINE.test(heading) || isLead(heading)) return true;
    const isVaried = new Set(cells).size > cells.length * 0.6;
    const [known, words] = [new Set(main.cells.flatMap(wordsOf)), cells.flatMap(wordsOf)];
    // Another version of the same text: cleaned, corrected or lemmatised.
    if (meanLength(column) > meanLength(main) / 2 && share(words, (word) => known.has(word)) > 0.5)
      return false;
    if (TITLE.test(heading))
      return isVaried && (hasLead || isArticle || !WHOLE_TEXT.test(main.heading));
    if (/^(?:body|content)/.test(heading)) return meanLength(column) >= 12;
    // Under a heading that is not known, prose is told from names by its small letters.
    const isProse =
      share(
        cells,
        (cell) =>
          wordsOf(cell).length >= 3 &&
          /(?:^| )[\p{Ll}\p{Lo}]/u.test(cell) &&
          !/^https?:/.test(cell),
      ) > 0.7;
    return isVaried && isProse && !TEXT.test(main.heading) && !ABOUT.test(heading);
  };
  const rank = ({ heading }: Column): number =>
    TITLE.test(heading) || HEADLINE.test(heading) ? 0 : isLead(heading) ? 1 : 2;
  return columns.filter(isPart).sort((a, b) => rank(a) - rank(b));
}

/** The columns that a choice of texts names: one, or several joined by "+". */
export function textColumns(columns: string[], choice: string): number[] {
  const whole = columns.indexOf(choice);
  return whole >= 0 || !choice.includes("+")
    ? [findColumn(columns, choice)]
    : choice.split("+").map((name) => findColumn(columns, name.trim()));
}

export interface ColumnChoice extends TableColumns {
  /** Why the user must choose. */
  doubt?: string;
}

/** Chooses the columns of texts and dates, or finds that the table describes other files. */
export function chooseColumns(names: string[], rows: Row[], source: Source): ColumnChoice {
  const columns = names.map((name, index) => ({
    name,
    heading: plain(name),
    cells: rows.map((row) => row[index]?.trim() ?? "").filter(Boolean),
  }));
  const choice: ColumnChoice = { columns: names };
  const chosen = (name: string | undefined): Column | undefined => {
    const column = name === undefined ? undefined : columns[findColumn(names, name)];
    if (name && !column) choice.doubt = `It has no column "${name}". It has: ${names.join(", ")}.`;
    return column;
  };

  const dates = best(columns, dateScore);
  const date =
    source.choices.dateColumn === undefined ? dates[0] : chosen(source.choices.dateColumn);
  const others = columns.filter((column) => column !== date);
  const named = best(others, (column) => (TEXT.test(column.heading) ? meanLength(column) : 0))[0];
  const longest = best(others, (column) => meanLength(column) * (column === named ? 5 : 1))[0];
  const among = (known: Set<string>, { cells }: Column): number =>
    share(
      cells,
      (cell) => cell.length < 300 && known.has(matchKey(nameOf(cell.replaceAll("\\", "/")))),
    );
  // An identifier may only begin a file's name, or name its folder. A genre may too, but it recurs.
  const isIdentifier = ({ heading, cells }: Column): boolean =>
    new Set(cells).size > cells.length * 0.9 &&
    (/id$|key|code|slug|folder|dir/.test(heading) || share(cells, (cell) => /\d/.test(cell)) > 0.9);
  const matches = (column: Column): number =>
    among(source.fileNames, column) ||
    (isIdentifier(column) ? among(source.fileStems, column) * 0.9 : 0);
  const files = others.find(
    ({ heading, cells }) =>
      FILE.test(heading) || share(cells, (cell) => FILE_NAME.test(cell)) > 0.9,
  );
  // Beside long texts, or among years, a cell may well equal some file's name by chance.
  const isLong = longest !== undefined && meanLength(longest) > 150;
  const keyScore = (column: Column): number => {
    const score = matches(column);
    const isYears =
      dateScore(column) > 0 || share(column.cells, (cell) => /^1[5-9]\d\d$/.test(cell)) > 0.9;
    if ((isYears && !/id$/.test(column.heading)) || (isLong && score < 0.5)) return 0;
    return score > 0 && column === files ? 2 : score;
  };
  const key = best(others, keyScore)[0] ?? (isLong ? undefined : files);
  const hasTexts = named && named !== key && (!key || meanLength(named) > 20);

  // Beside other files, a table of nothing but titles is a catalogue, even if it fits none of them.
  const isCatalogue =
    source.fileNames.size > 0 &&
    !named &&
    !isLong &&
    (/title|titel|titre|descr/.test(longest?.heading ?? "") ||
      /meta|catalog|katalog|index|manifest/i.test(nameOf(source.path)));

  choice.date = date?.name;
  const wanted = source.choices.textColumn ? textColumns(names, source.choices.textColumn) : [];
  if (wanted.length > 0 && !wanted.includes(-1))
    choice.text = wanted.map((at) => names[at]).join(" + ");
  else if (wanted.length > 0 && !key) chosen(source.choices.textColumn);
  else if (key && !hasTexts) choice.key = key.name;
  else if (isCatalogue)
    choice.doubt ??= `It seems to be a catalogue, but no column names the other files. If it holds texts, choose their column from: ${names.join(", ")}.`;
  else if (longest && (longest === named || meanLength(longest) >= 12))
    choice.text = partsOf(longest, others)
      .map(({ name }) => name)
      .join(" + ");
  else
    choice.doubt ??= `No column seems to hold texts or file names. Choose the text column from: ${names.join(", ")}.`;

  const yearIn = (row: Row, column: Column): number | undefined =>
    parseDate(row[columns.indexOf(column)] ?? "")?.from;
  const differs = (row: Row, other: Column): boolean =>
    Math.abs(yearIn(row, dates[0])! - yearIn(row, other)!) >= 10;
  const rival = dates.find(
    (other) => rows.filter((row) => differs(row, other)).length > rows.length / 5,
  );
  if (rival && source.choices.dateColumn === undefined)
    choice.doubt ??= `Both "${dates[0].name}" and "${rival.name}" hold dates, and they differ. Choose the date column.`;
  return choice;
}
