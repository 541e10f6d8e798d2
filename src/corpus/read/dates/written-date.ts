import type { DocumentDate } from "../../corpus";
import { spanLabel } from "../../years";
import { asciiDigits, BEFORE_CHRIST, calendarOf, withoutNumerals } from "./calendars";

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

/** Ends with a word after which a number counts something other than years: "Box ", "p", "IMG_". */
export const COUNTER =
  /(?<!\p{L})(?:box|bundle|reel|roll|folder|carton|karton|kasten|mappe|akte?|pp?|pg|page|seite|fol|folio|leaf|img|image|dsc[fn]?|pict?|photo|scan|frame|no|nr|num|number|item|id|mss?|ref|acc)[\s._#-]*$|[#№§] ?$/iu;

const FIRST_YEAR = -4000;
const LAST_YEAR = 2099;

/** Whether four digits that stand among other things may be a year. */
export function isYear(year: number): boolean {
  return year >= 1000 && year <= LAST_YEAR;
}

export function years(from: number, to = from): DocumentDate {
  return { from, to };
}

function day(year: number, month: number, day: number): DocumentDate | undefined {
  // Every fourth year leaps, as in the Julian calendar. Catalogues write zeros for what is not known.
  const days =
    month === 2 ? (year % 4 && year > 0 ? 28 : 29) : [4, 6, 9, 11].includes(month) ? 30 : 31;
  if (year === 0 || month > 12 || day > days) return;
  return { ...years(year), ...(month > 0 && { month }), ...(month > 0 && day > 0 && { day }) };
}

/** Which of the first two numbers is the day does not touch the year, so a doubt only loses detail. */
function dayFirst(a: number, b: number, year: number, dotted: boolean): DocumentDate | undefined {
  if (b > 12) return day(year, a, b);
  return a > 12 || a === b || dotted ? day(year, b, a) : day(year, 0, 0);
}

/** `end` may be given by its last digits. */
function range(from: number, end: string): DocumentDate | undefined {
  const to = end.length < 3 ? from - (from % 10 ** end.length) + Number(end) : Number(end);
  return from >= 100 && to >= from ? years(from, to) : undefined;
}

/** Until 1752 the year might begin in March, so a day early in 1710 was written "1709/10". */
function withoutOldStyle(text: string): string {
  return text.replace(
    /(?<![\d/])(\d{4})\/(\d{4}|\d\d?)(?![\d/])/,
    (written, year: string, end: string) => {
      const next = `${Number(year) + 1}`;
      return !next.endsWith(end) ? written : Number(next) <= 1752 ? next : `${year}-${next}`;
    },
  );
}

const recent = (date?: DocumentDate): DocumentDate | undefined =>
  date && isYear(date.from) ? date : undefined;

type Form = [pattern: RegExp, read: (parts: string[]) => DocumentDate | undefined];

/** Tried in order, against the whole of a date in lower case. */
const FORMS: Form[] = [
  [/^(\d{3,4}|-\d{1,4})(?:[.,]0+)?$/, ([year]) => day(+year, 0, 0)],
  [/^([12])[,.' ](\d{3})(?:[.,]0+)?$/, ([a, b]) => day(Number(a + b), 0, 0)],
  [/^(-?\d{3,4})[-./_ ] ?(\d\d?)[-./_ ] ?(\d\d?)(?:$|[tz +.,])/, ([y, m, d]) => day(+y, +m, +d)],
  [
    /^(\d{3,4}) ?[年년] ?(?:(\d\d?) ?[月월] ?(?:(\d\d?) ?[日일])?)?$/,
    ([y, m = 0, d = 0]) => day(+y, +m, +d),
  ],
  [
    /^(\d\d?)([-./_ ]) ?(\d\d?)\2 ?(\d{4})(?:$|[ ,t])/,
    ([a, mark, b, y]) => dayFirst(+a, +b, +y, mark === "."),
  ],
  [
    /^(\d{4})(\d\d)(\d\d)(?:t?(?:(?:[01]\d|2[0-3])(?:[0-5]\d){1,2})z?|\.0+)?$/,
    ([y, m, d]) => recent(day(+y, +m, +d)),
  ],
  [/^(\d\d)(\d\d)(\d{4})$/, ([a, b, y]) => recent(dayFirst(+a, +b, +y, false))],
  [/^([12]\d{3})[-/.]?(0[1-9]|1[0-2])$/, ([y, m]) => day(+y, +m, 0)],
  [
    /^(?:the )?(\d{2,3})(?:0'?s|0er|0-talet)$|^(\d{3})[x_u-]$/,
    ([tens, open]) => range(+(tens ?? open) * 10, "9"),
  ],
  [/^(\d{3}0)s ?(?:-|to) ?(\d{3})0s$/, ([from, tens]) => range(+from, `${tens}9`)],
  [/^(\d{3,4}) ?(?:[-/_]|to|\.\.) ?(\d{2,4})$/, ([from, to]) => range(+from, to)],
  [
    /^(-\d{1,4}) ?(?:[-/]|to|\.\.) ?(-?\d{1,4})$/,
    ([from, to]) => (+to >= +from ? years(+from, +to) : undefined),
  ],
  [/^(\d{4})-\d\d-\d\d ?(?:\/|to) ?(\d{4})-\d\d-\d\d$/, ([from, to]) => range(+from, to)],
  [
    /^(?:the )?(\d\d?)(?:th|st|nd|rd)[ -]c(?:entury|ent\.?|\.)?$/,
    ([n]) => years(+n * 100 - 100 || 1, +n * 100 - 1),
  ],
];

const monthIn = (text: string): number => MONTHS.findIndex((pattern) => pattern.test(text)) + 1;

/** Such as "Tuesday, 2 April 1853" or "London, c. 1853": any wording with one year in it. */
function fromWords(text: string): DocumentDate | undefined {
  const found = [...text.matchAll(/(?<!\d)\d{4}(?!\d)/g)].filter(
    ({ index }) => !COUNTER.test(text.slice(0, index)),
  );
  if (
    new Set(found.map(String)).size !== 1 ||
    /\b(?:before|after|ante)\b|\bpost.\d|[<>]/.test(text)
  )
    return;
  const year = Number(found[0][0]);
  if (/0'?s\b/.test(text) && year % 10 === 0) return recent(range(year, "9"));
  return recent(
    day(year, monthIn(text), Number(/(?<![\d:])\d\d?(?![\d:])/.exec(text)?.[0] ?? 0) % 32),
  );
}

function fromForms(text: string): DocumentDate | undefined {
  let hasForm = false;
  for (const [pattern, read] of FORMS) {
    const parts = pattern.exec(text);
    const date = parts && read(parts.slice(1));
    if (date) return date;
    hasForm ||= parts !== null;
  }
  return hasForm ? undefined : fromWords(text);
}

/** A date whose era is named, so that its year may have any number of digits. */
function fromCalendar(text: string): DocumentDate | undefined {
  const { rest, convert, sameMonths } = calendarOf(text)!;
  const isBC = convert(1, 0) === -1;
  const span = (...ends: number[]): DocumentDate => years(Math.min(...ends), Math.max(...ends));
  // As in "1363 AH (1944)".
  const [own, common] = (rest.match(/\d{3,4}/g) ?? []).map(Number);
  if (!sameMonths && Math.abs(convert(own, 0) - common) <= 1) return years(common);
  const [, century] = /^(?:the )?(\d\d?)(?:th|st|nd|rd|\.|e)[ -](?:c|j|s)\D*$/.exec(rest) ?? [];
  if (century && isBC) return years(-century * 100, -century * 100 + 99);
  if (century) return convert(1, 0) === 1 ? fromForms(`${century}th century`) : undefined;
  const [, decade] = /^(?:the )?(\d+0)'?s$/.exec(rest) ?? [];
  if (decade) return span(convert(+decade, 0), convert(+decade + 9, 0));
  const [, from, later, to] = /^(\d{1,4}) ?(?:[-/]|to) ?(\D*?)(\d{1,4})(?!\d)\D*$/.exec(rest) ?? [];
  if (to && !monthIn(rest)) {
    const isAD = !BEFORE_CHRIST.test(later) && /\p{L}/u.test(rest.replace("to", ""));
    if (isAD) return isBC ? years(-from, +to) : undefined;
    // "431-04 BC" is short for 431-404, but "150-50 BC" is not known to be.
    if (to.length < from.length && to.startsWith("0")) return;
    const end = !isBC && +to < +from ? range(+from, to)?.to : +to;
    return end ? span(convert(+from, 0), convert(end, 0)) : undefined;
  }
  if (/\b(?:before|after|ante|post|or)\b|[<>]/.test(rest)) return;
  const numbers = (rest.match(/\d+/g) ?? []).map(Number);
  const named = monthIn(rest);
  if (numbers.length > 3 || (numbers.length === 2 && !named && numbers[0] > 31 && numbers[1] > 12))
    return;
  const isYearFirst = numbers[0] > 31 || rest.includes("年");
  const [year, ...others] = isYearFirst ? numbers : [...numbers].reverse();
  if (!year) return;
  const [month = 0, date = 0] = named ? [named, ...others] : others;
  return sameMonths
    ? day(convert(year, 0), month, date)
    : years(convert(year, named || month > 12 || others.length < 2 ? 0 : month));
}

/** A time of day, and how far its zone is from Greenwich. */
const TIME =
  /t?(?<![\d+-])\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)? ?(?:[ap]\.?m\b\.?|h\b)? ?(?:z|gmt|utc)? ?(?:[+-]\d\d(?::?\d\d)?)?|(?<=\d)[+-]\d\d:\d\d$|(?<=t\d{4,6})[+-]\d{2,4}$|(?<= |gmt|utc)\+\d{4}\b/g;

function plain(written: string): string {
  return withoutNumerals(asciiDigits(written.normalize("NFKC")))
    .toLowerCase()
    .replace(/[‐-―−]+/g, "-")
    .replaceAll("’", "'")
    .replace(
      /[[\]()?"=\p{Bidi_Control}]|^\s*'|(?<![\p{L}.])(?:circa|about|ca|c)\.? ?(?=-?\d)/gu,
      "",
    )
    .replace(TIME, " ")
    .replace(/\s+/g, " ")
    .trim();
}

/** Whether a date says which era or calendar it is in. */
export function namesEra(written: string): boolean {
  return calendarOf(plain(written)) !== undefined;
}

/**
 * A date as people write it, with years BC negative: there is no year 0. Undefined if it gives no
 * certain year, as "02/04/53" does not, or if there is no such day.
 */
export function parseDate(written: string): DocumentDate | undefined {
  if (written.length > 80) return;
  const isPlain = /^\d{4}(?:-\d\d-\d\d)?$/.test(written);
  const text = isPlain ? written : plain(written);
  const inWords = !isPlain && /\p{L}/u.test(text);
  const calendar = inWords ? calendarOf(text) : undefined;
  // In "Victoria, B.C., 1913" and "H. Smith, 1853" they name a place and a person.
  const isStray =
    calendar &&
    !calendar.followsNumber &&
    /\., |\. \p{L}{3}|\p{L}{3}, \p{L}{2},/u.test(text) &&
    recent(fromForms(text));
  const date = calendar && !isStray ? fromCalendar(text) : fromForms(withoutOldStyle(text));
  if (!date || date.from < FIRST_YEAR || date.to > LAST_YEAR) return;
  // In Arabic and Persian digits, such a year is far more often counted from the Hijra.
  return !calendar && date.from < 1500 && /[٠-٩۰-۹]/.test(written) ? undefined : date;
}

/** One year as it is typed where nothing else could be meant: "1914", "79", "-44" or "44 BC". */
export function parseYear(typed: string): number | undefined {
  if (/^[1-9]\d{0,3}$/.test(typed.trim())) return Number(typed);
  const date = parseDate(typed);
  return date && date.from === date.to && !date.month ? date.from : undefined;
}

/** Why `parseDate` gives nothing, as the end of a sentence about the date. */
export function faultOf(written: string): string {
  const text = plain(written);
  if (/[٠-٩۰-۹]/.test(written) && parseDate(text))
    return "does not name its calendar (AH, SH or AD)";
  if (parseDate(text.replace(/(?<!\d)(?:29|3[01])(?!\d)/, "28")))
    return "is a day that its month does not have";
  return "gives no certain year";
}

/** `1853-04-02`, `1853`, `1850s`, `1850-1874`, `44 BC` or `AD 79`. `parseDate` reads it back. */
export function formatDate({ from, to, month, day }: DocumentDate): string {
  if (from < 100) return spanLabel({ from, to }).replace("–", "-");
  if (to > from) return from % 10 === 0 && to === from + 9 ? `${from}s` : `${from}-${to}`;
  const details = [month, day].flatMap((part) => (part ? [String(part).padStart(2, "0")] : []));
  return [from, ...details].join("-");
}
