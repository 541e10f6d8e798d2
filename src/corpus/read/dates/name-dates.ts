import type { ReadingChoices } from "../../choices";
import type { DocumentDate } from "../../corpus";
import { withoutExtension } from "../sources/paths";
import { asciiDigits } from "./calendars";
import { COUNTER, faultOf, formatDate, isYear, parseDate, years } from "./written-date";

export type NameDate =
  | { date: DocumentDate; source: "its name" | "its folder" }
  | { date?: undefined; candidates: DocumentDate[] };

interface Candidate {
  date: DocumentDate;
  /** Which of the name's numbers it starts at. */
  slot: number;
  /** Whether it is more likely the number of a box or a page, or part of an identifier. */
  isNumber?: boolean;
  /** Whether letters touch it, as in "ab1984". */
  isGlued?: boolean;
}

const COMPOUND =
  /^(?:\d{4}([-._])\d\d?\1\d\d?|\d\d?([-._])\d\d?\2\d{4}|\d{3}0['’]?s(?!\p{Ll})|\d{4}-\d\d(?![-\d]))(?!\d)/iu;
const RANGE = /^(\d{4})s?( ?[-–—] ?|[ _-]to[ _-]|_)(\d{4})(s?)(?!\d)/;

/** Short names of eras count only in capitals: "ad_12" is an advertisement. */
const WITH_ERA =
  /(?<![\p{L}\d])(?:(?:\d{1,4}(?:[ _]?BCE?)?[-–])?(?:\d{1,4}s?|\d\d?(?:st|nd|rd|th)[ _-]century)[ _-]?(?:[Bb]\.?[Cc]\.?(?:[Ee]\.?)?|v\.?[ _]?Chr|n\.?[ _]?Chr|A\.?[DH]|CE|SH|AUC|هـ)|(?:BCE?|A\.?[DH]\.?)[ _]?\d{1,4}(?:[-–]\d{1,4})?|(?<![^\s_])-\d{2,4}(?![-.]\d))(?![\p{L}\d])|(?:明治|大正|昭和|平成|令和|民[國国])[\d元〇一二三四五六七八九十]+年/gu;
/** After these, even a whole date is that of the copy. */
const OF_A_COPY =
  /(?<!\p{L})(?:img|dsc|scan(?:ned)?|photo|screenshot|download(?:ed)?|export(?:ed)?)[ _-]*$/iu;
const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/gi;
/** What stands between the numbers of a name such as "1853v2p12" or "02dec1853". */
const PARTS =
  /^(?:v|vol|p|pp|pt|part|no?|nr|q|t|ch|s|ed|seq|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|[a-z][a-z]{3,})$/i;

/** Whether a run of letters and digits is a hash or the like. */
function isIdentifier(run: string): boolean {
  const pieces = run.match(/[a-z]+|\d+/gi)!;
  if (run.length < 7 || pieces.length < 2) return false;
  if (/^[\da-f]+$/i.test(run) && !/dec|feb|^\d{8}[a-f]$/i.test(run)) return true;
  const inner = pieces.slice(1, -1).filter((piece) => /\D/.test(piece));
  return (
    inner.some((piece) => !PARTS.test(piece)) &&
    !/^\d{4}[a-z]+\d\d?$|^\d\d?[a-z]{3,}\d{4}$/i.test(run)
  );
}

/** The runs of letters and digits that hold a digit. */
const RUNS = /[a-z]*\d[a-z\d]*/gi;

/** Tells whether a place in a name lies in an identifier. Among hashes, one may be all digits. */
function identifiers(names: string[]): (name: string, at: number) => boolean {
  const shapeOf = (name: string): string => name.replace(RUNS, (run) => `<${run.length}>`);
  const share = slotShares(names, shapeOf, isIdentifier, RUNS);
  const covers = (at: number) => (run: RegExpExecArray) =>
    at >= run.index && at < run.index + run[0].length;
  return (name, at) => {
    const runs = [...name.matchAll(RUNS)];
    const slot = runs.findIndex(covers(at));
    return (
      isIdentifier(runs[slot][0]) ||
      share(name, slot) >= 0.5 ||
      [...name.matchAll(UUID)].some(covers(at))
    );
  };
}

function dateOfNumber(digits: string): DocumentDate | undefined {
  if (digits.length === 4) return isYear(Number(digits)) ? years(Number(digits)) : undefined;
  return [8, 12, 14].includes(digits.length) ? parseDate(digits) : undefined;
}

/** `holdsYears` tells whether a slot is a year in all the names that are built like this one. */
function candidatesIn(
  name: string,
  holdsYears: (slot: number) => boolean,
  inIdentifier: (name: string, at: number) => boolean,
): Candidate[] {
  const candidates: Candidate[] = [];
  const eras = [...name.matchAll(WITH_ERA)].filter(
    // A dash before a recent year is only a dash.
    ([written]) =>
      !(written[0] === "-" && (isYear(-written) || /\d{4}/.test(name.replace(written, "")))),
  );
  const dated = eras.flatMap(([written]) => parseDate(written.replaceAll("_", " ")) ?? []);
  if (dated.length > 0) return dated.map((date) => ({ date, slot: -1 }));
  let taken = 0;
  [...name.matchAll(/\d+/g)].forEach((number, slot) => {
    if (number.index < taken) return;
    const rest = name.slice(number.index);
    const [span, from, mark, last, decade] = RANGE.exec(rest) ?? [];
    const to = Number(last) + (decade ? 9 : 0);
    const round = Number(from) % 5 === 0 && to % 5 === 4;
    const isRange =
      span &&
      to > Number(from) &&
      holdsYears(slot) &&
      holdsYears(slot + 1) &&
      (mark !== "_" || round);
    const compound = isRange ? span : COMPOUND.exec(rest)?.[0];
    const whole = compound && parseDate(isRange ? `${from}-${to}` : compound);
    // "1853-01" to "1853-99" number a year's files more often than they span years.
    const numbered = whole && /^\d{4}-\d\d$/.test(compound) && !isSpan(whole);
    const date = numbered ? years(whole.from) : whole || dateOfNumber(number[0]);
    if (whole) taken = number.index + compound.length;
    if (
      !date ||
      (compound &&
        !whole &&
        /^\d{4}([-._])\d\d?\1/.test(compound) &&
        faultOf(compound).includes("day"))
    )
      return;
    const before = name.slice(0, number.index);
    candidates.push({
      date,
      slot: whole && /^\d\d?\D/.test(rest) ? slot + 2 : slot,
      isNumber:
        (!whole && !date.day && COUNTER.test(before)) ||
        OF_A_COPY.test(before) ||
        inIdentifier(name, number.index),
      isGlued: !whole && (/[a-z]$/i.test(before) || /^\d+[a-z]/i.test(rest)),
    });
  });
  return candidates;
}

function isSpan({ from, to }: DocumentDate): boolean {
  return from % 10 === 0 && to === from + 9;
}

function within(inner: DocumentDate, outer: DocumentDate): boolean {
  return inner.from >= outer.from && inner.to <= outer.to;
}

/** For each number in names of one pattern: the share of those names that pass the test there. */
function slotShares(
  names: string[],
  patternOf: (name: string) => string,
  test: (digits: string) => boolean,
  slots = /\d+/g,
): (name: string, slot: number) => number {
  const patterns = new Map<string, { names: number; passes: number[] }>();
  for (const name of names) {
    const key = patternOf(name);
    const seen = patterns.get(key) ?? { names: 0, passes: [] };
    patterns.set(key, seen);
    seen.names++;
    name.match(slots)?.forEach((digits, slot) => {
      seen.passes[slot] = (seen.passes[slot] ?? 0) + Number(test(digits));
    });
  }
  return (name, slot) => {
    const seen = patterns.get(patternOf(name))!;
    return slot < 0 ? 0 : seen.passes[slot] / seen.names;
  };
}

/** The date of a folder, whose number must stand apart from letters: "1850s", not "tmp1853x". */
export function folderDate(written: string): DocumentDate | undefined {
  const folder = asciiDigits(written);
  const candidates = candidatesIn(folder, () => true, identifiers([folder]));
  const [only, other] = candidates.filter(({ isNumber }) => !isNumber);
  if (!only || other) return;
  return only.slot >= 0 && /\p{L}\d{4}|\d{4}(?!s|er\b|-talet|年)\p{L}/iu.test(folder)
    ? undefined
    : only.date;
}

/** Dates each path by its name or else its nearest dated folder, with the other names as evidence. */
export function datesFromNames(
  files: { path: string; serial?: string }[],
  yearInName: ReadingChoices["yearInName"],
): NameDate[] {
  const parts = files.map(({ path }) => path.split("/"));
  const names = parts.map((path) => asciiDigits(withoutExtension(path[path.length - 1])));
  const inIdentifier = identifiers(names);
  const folderDates = new Map(
    [...new Set(parts.flatMap((path) => path.slice(0, -1)))].map((folder) => [
      folder,
      folderDate(folder),
    ]),
  );
  const yearShare = slotShares(
    names,
    (name) =>
      name.replace(/\d+/g, "0").replace(/[^0]+/g, (text) => (/\p{L}/u.test(text) ? "a" : text)),
    (digits) => dateOfNumber(digits) !== undefined,
  );
  const serialShare = slotShares(
    names,
    (name) => name.replace(/\d+/g, "0"),
    (digits) => digits.length >= 3 && !dateOfNumber(digits),
  );

  return names.map((name, index): NameDate => {
    const folders = parts[index].slice(0, -1);
    const nearest = folders.findLast((folder) => folderDates.get(folder));
    const folder = nearest === undefined ? undefined : folderDates.get(nearest);
    let found = candidatesIn(name, (slot) => yearShare(name, slot) === 1, inIdentifier).filter(
      ({ date }) => formatDate(date) !== files[index].serial,
    );
    const serials = found.filter(({ slot, isNumber }) => isNumber || serialShare(name, slot) > 0.4);
    found = found.filter((candidate) => !serials.includes(candidate));
    const best = Math.max(...found.map(({ slot }) => yearShare(name, slot)));
    let dates = found.filter(({ slot }) => yearShare(name, slot) === best).map(({ date }) => date);
    if (dates.length === 0 && folder) return { date: folder, source: "its folder" };
    if (dates.length === 0) dates = serials.map(({ date }) => date);
    else if (folder && dates.some((date) => within(date, folder)))
      dates = dates.filter((date) => within(date, folder));
    // A folder that is nothing but a date has as good a claim as a name that contradicts it,
    // and so has any folder against digits that are part of a word, or what may be the day of a scan.
    else if (
      folder &&
      (/^[\d\W]+s?$/.test(nearest!) ||
        found.every(({ date, isGlued }) => isGlued || (date.from >= 1995 && folder.to < 1970)))
    )
      dates = [folder, ...dates];

    const finest = dates.find((date) => dates.every((other) => within(date, other)));
    const picked = yearInName === "ask" ? undefined : dates.at(yearInName === "first" ? 0 : -1);
    const date = (found.length > 0 && finest) || picked;
    if (!date) return { candidates: dates };
    return { date, source: date === folder ? "its folder" : "its name" };
  });
}
