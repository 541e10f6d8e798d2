import { isYear, namesEra, parseDate } from "./written-date";

const DAY = 86_400_000;
/** Milliseconds a unit, by the digits of a count since 1970: seconds, then milli-, micro- and nanoseconds. */
const UNITS: [digits: number, milliseconds: number][] = [
  [17, 1e-6],
  [14, 1e-3],
  [11, 1],
  [9, 1e3],
];

/** What a spreadsheet shows for an empty date. */
const DAY_ZERO = "1899-12-30";

/** A spreadsheet writes a long number as "1.45411E+12". */
function inDigits(cell: string): string {
  return /^-?\d[.,]\d{4,}e\+?\d\d?$/i.test(cell) ? Number(cell.replace(",", ".")).toFixed() : cell;
}

function digitsOf(cell: string): number {
  return /^-?(\d+)(?:[.,]\d+)?$/.exec(cell)?.[1].length ?? 0;
}

function isoDate(time: number): string | undefined {
  const date = new Date(time);
  return isYear(date.getUTCFullYear()) ? date.toISOString().slice(0, 10) : undefined;
}

const fromDays = (cell: string): string | undefined =>
  isoDate(Date.UTC(1899, 11, 30) + Number.parseInt(cell) * DAY);

/** As in 1996040210, which is an hour of 2 April 1996. */
const withMinutes = (cell: string): string => (/^\d{10}$/.test(cell) ? `${cell}00` : cell);

/**
 * Rewrites the cells of a column so that each can be read alone. What a number means follows from the
 * others: a year, a spreadsheet's count of days, or a database's count of seconds or less.
 */
export function dateColumn(cells: string[], heading = ""): (cell: string) => string {
  const sample = cells.map(inDigits);
  const having = (pattern: RegExp): number => sample.filter((cell) => pattern.test(cell)).length;
  const long = sample.filter((cell) => digitsOf(cell) >= 9);
  const isClock = long.some(
    (cell) => !(parseDate(withMinutes(cell))?.day && isYear(+cell.slice(0, 4))),
  );
  const most = Math.max(0, ...long.map(digitsOf));
  const days = having(/^\d{5}(?:[.,]\d+)?$/);
  const years = having(/^\d{3,4}$/);
  const countsDays = days > 0 && days >= years;
  const listsMonths = sample.some((cell) => /^\d{4}\/\d\d?$/.test(cell) && parseDate(cell)?.month);
  const isAncient =
    !sample.some((cell) => isYear(parseDate(cell)?.from ?? 0)) &&
    sample.some((cell) => /^\d{3}$/.test(cell) || (parseDate(cell)?.from ?? 100) < 100);
  // "Year (BC)" and "date_AH" name the era for all their cells.
  const era = /(?:^|[\s_(])(bce?|ah|hijri|auc)\)?$/i.exec(heading.trim())?.[1];

  return (written) => {
    const cell = inDigits(written);
    if (cell.startsWith(DAY_ZERO)) return "";
    const digits = digitsOf(cell);
    if (era && !namesEra(cell)) return `${cell.replace(/^-|\.0+$/g, "")} ${era}`;
    if (/^\d{4}\/\d\d?$/.test(cell))
      return listsMonths ? cell.replace(/\/(\d)$/, "/0$1").replace("/", "-") : cell;
    if (digits === 0) return cell;
    if (isClock ? Number.parseInt(cell) !== 0 : digits >= 9 && !parseDate(withMinutes(cell))) {
      const unit = UNITS.find(([least]) => Math.max(digits, most) >= least)![1];
      // A year or a day written out may stand among such counts.
      return digits <= 8 && parseDate(cell)
        ? cell
        : (isoDate(Number.parseInt(cell) * unit) ?? cell);
    }
    if (digits === 5 && (countsDays || years === 0)) return fromDays(cell) ?? cell;
    // Among a spreadsheet's day numbers, 1853 is as likely to be a day in 1905.
    if (countsDays && /^-?\d{3,4}$/.test(cell)) return `${cell}, or ${fromDays(cell)}`;
    return isAncient && /^\d\d?(?:\.0+)?$/.test(cell)
      ? `AD ${Number.parseInt(cell)}`
      : withMinutes(cell);
  };
}
