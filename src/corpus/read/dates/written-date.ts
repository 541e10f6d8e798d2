import type { DocumentDate } from "../../corpus";

const MONTHS = [
  "jan|ene|genn",
  "feb|fév|fev",
  "mar|mär|maa",
  "apr|avr|abr",
  "ma[yij]|mei|magg",
  "jun|juin|giu",
  "jul|juil|lug",
  "aug|aoû|ago",
  "sep|set",
  "o[ck]t|ott",
  "nov",
  "de[cz]|déc|dic",
].map((names) => new RegExp(`(?<!\\p{L})(?:${names})`, "u"));

export function isYear(year: number): boolean {
  return year >= 1000 && year < 2100;
}

export function years(from: number, to = from): DocumentDate {
  return { from, to };
}

function day(year: number, month: number, day: number): DocumentDate | undefined {
  if (!isYear(year) || month > 12 || day > 31) return;
  // Catalogues write zeros for what is not known.
  return { ...years(year), ...(month > 0 && { month }), ...(month > 0 && day > 0 && { day }) };
}

/** Which of the first two numbers is the day does not touch the year, so a doubt only loses detail. */
function dayFirst(a: number, b: number, year: number, dotted: boolean): DocumentDate | undefined {
  if (b > 12) return day(year, a, b);
  return a > 12 || a === b || dotted ? day(year, b, a) : day(year, 0, 0);
}

/** `end` may be given by its last two digits. */
function range(from: number, end: string): DocumentDate | undefined {
  const to = end.length === 2 ? from - (from % 100) + Number(end) : Number(end);
  return isYear(from) && isYear(to) && to >= from ? years(from, to) : undefined;
}

type Form = [pattern: RegExp, read: (parts: string[]) => DocumentDate | undefined];

/** Tried in order, against the whole of a date in lower case. */
const FORMS: Form[] = [
  [/^(\d{3,4})(?:[.,]0+)?$/, ([year]) => (+year >= 100 && +year < 2100 ? years(+year) : undefined)],
  [/^([12])[,.' ](\d{3})(?:[.,]0+)?$/, ([a, b]) => day(Number(a + b), 0, 0)],
  [/^(\d{4})[-./_ ](\d\d?)[-./_ ](\d\d?)(?:$|[tz +.])/, ([y, m, d]) => day(+y, +m, +d)],
  [
    /^(\d\d?)([-./_ ]) ?(\d\d?)\2 ?(\d{4})(?:$|[ ,t])/,
    ([a, mark, b, y]) => dayFirst(+a, +b, +y, mark === "."),
  ],
  [/^(\d{4})(\d\d)(\d\d)(?:t?\d{4,6}z?|\.0+)?$/, ([y, m, d]) => day(+y, +m, +d)],
  [/^(\d\d)(\d\d)(\d{4})$/, ([a, b, y]) => dayFirst(+a, +b, +y, false)],
  [/^(\d{4})[-/.]?(0[1-9]|1[0-2])$/, ([y, m]) => day(+y, +m, 0)],
  [/^(?:the )?(\d{3})(?:0'?s|0er|0-talet|[x_u-])$/, ([tens]) => range(+tens * 10, `${tens}9`)],
  [/^(\d{3}0)s ?(?:-|to) ?(\d{3})0s$/, ([from, tens]) => range(+from, `${tens}9`)],
  [/^(\d{4}) ?(?:[-/_]|to|\.\.) ?(\d{4}|\d\d)$/, ([from, to]) => range(+from, to)],
  [/^(\d{4})-\d\d-\d\d ?(?:\/|to) ?(\d{4})-\d\d-\d\d$/, ([from, to]) => range(+from, to)],
  [/^(\d\d)(?:th|st)[ -]century$/, ([n]) => range(+n * 100 - 100, `${+n * 100 - 1}`)],
];

/** Such as "Tuesday, 2 April 1853" or "London, c. 1853": any wording with one year in it. */
function fromWords(text: string): DocumentDate | undefined {
  const found = new Set(text.match(/(?<!\d)\d{4}(?!\d)/g));
  if (found.size !== 1 || /\b(?:before|after|ante|post|bce?)\b|[<>]/.test(text)) return;
  const [year] = found;
  if (/0'?s\b/.test(text) && year.endsWith("0")) return range(+year, `${+year + 9}`);
  const month = MONTHS.findIndex((pattern) => pattern.test(text)) + 1;
  return day(+year, month, Number(/(?<![\d:])\d\d?(?![\d:])/.exec(text)?.[0] ?? 0) % 32);
}

/** A date as people write it. Undefined if it gives no certain year, as "02/04/53" does not. */
export function parseDate(written: string): DocumentDate | undefined {
  if (written.length > 80) return;
  const text = written
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[‐-―−]+/g, "-")
    .replaceAll("’", "'")
    .replace(/[[\]()?"=]|^\s*'|\b(?:circa|about|ca|c)\.? ?(?=\d)/g, "")
    .replace(/\s+/g, " ")
    .trim();
  let hasForm = false;
  for (const [pattern, read] of FORMS) {
    const parts = pattern.exec(text);
    const date = parts && read(parts.slice(1));
    if (date) return date;
    hasForm ||= parts !== null;
  }
  return hasForm ? undefined : fromWords(text);
}

/** `1853-04-02`, `1853`, `1850s` or `1850-1874`. `parseDate` reads it back. */
export function formatDate({ from, to, month, day }: DocumentDate): string {
  if (to > from) return from % 10 === 0 && to === from + 9 ? `${from}s` : `${from}-${to}`;
  const details = [month, day].flatMap((part) => (part ? [String(part).padStart(2, "0")] : []));
  return [from, ...details].join("-");
}

const DAY = 86_400_000;

/** A spreadsheet's count of days, or a database's of seconds or milliseconds, as a written date. */
export function fromSerial(cell: string): string | undefined {
  const digits = /^-?(\d+)(?:[.,]\d+)?$/.exec(cell)?.[1].length ?? 0;
  const count = Number.parseInt(cell);
  if (parseDate(cell) || ![5, 9, 10, 11, 12, 13].includes(digits)) return;
  const time =
    digits === 5 ? Date.UTC(1899, 11, 30) + count * DAY : digits < 11 ? count * 1000 : count;
  const date = new Date(time);
  return isYear(date.getUTCFullYear()) ? date.toISOString().slice(0, 10) : undefined;
}
