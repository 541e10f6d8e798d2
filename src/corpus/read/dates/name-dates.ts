import type { ReadingChoices } from "../../choices";
import type { DocumentDate } from "../../corpus";
import { withoutExtension } from "../sources/paths";
import { formatDate, isYear, parseDate, years } from "./written-date";

export type NameDate =
  | { date: DocumentDate; source: "its name" | "its folder" }
  | { date?: undefined; candidates: DocumentDate[] };

interface Candidate {
  date: DocumentDate;
  /** Which of the name's numbers it starts at. */
  slot: number;
}

const COMPOUND =
  /^(?:\d{4}([-._])\d\d?\1\d\d?|\d\d?([-._])\d\d?\2\d{4}|\d{3}0['’]?s(?!\p{Ll})|\d{4}-\d\d(?![-\d]))(?!\d)/iu;
const RANGE = /^(\d{4})s?( ?[-–—] ?|[ _-]to[ _-]|_)(\d{4})(s?)(?!\d)/;

function dateOfNumber(digits: string): DocumentDate | undefined {
  if (digits.length === 4) return isYear(Number(digits)) ? years(Number(digits)) : undefined;
  return [8, 12, 14].includes(digits.length) ? parseDate(digits) : undefined;
}

/** `holdsYears` tells whether a slot is a year in all the names that are built like this one. */
function candidatesIn(name: string, holdsYears: (slot: number) => boolean): Candidate[] {
  const candidates: Candidate[] = [];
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
    if (date) candidates.push({ date, slot: whole && /^\d\d?\D/.test(rest) ? slot + 2 : slot });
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
): (name: string, slot: number) => number {
  const patterns = new Map<string, { names: number; passes: number[] }>();
  for (const name of names) {
    const key = patternOf(name);
    const seen = patterns.get(key) ?? { names: 0, passes: [] };
    patterns.set(key, seen);
    seen.names++;
    name.match(/\d+/g)?.forEach((digits, slot) => {
      seen.passes[slot] = (seen.passes[slot] ?? 0) + Number(test(digits));
    });
  }
  return (name, slot) => {
    const seen = patterns.get(patternOf(name))!;
    return seen.passes[slot] / seen.names;
  };
}

/** The date of a folder, whose number must stand apart from letters: "1850s", not "tmp1853x". */
export function folderDate(folder: string): DocumentDate | undefined {
  if (/\p{L}\d{4}|\d{4}(?!s|er\b|-talet|年)\p{L}/iu.test(folder)) return;
  const candidates = candidatesIn(folder, () => true);
  return candidates.length === 1 ? candidates[0].date : undefined;
}

/** Dates each path by its name or else its nearest dated folder, with the other names as evidence. */
export function datesFromNames(
  files: { path: string; serial?: string }[],
  yearInName: ReadingChoices["yearInName"],
): NameDate[] {
  const parts = files.map(({ path }) => path.split("/"));
  const names = parts.map((path) => withoutExtension(path[path.length - 1]));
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
    const nearest = folders.findLast(folderDate);
    const folder = nearest === undefined ? undefined : folderDate(nearest);
    let found = candidatesIn(name, (slot) => yearShare(name, slot) === 1).filter(
      ({ date }) => formatDate(date) !== files[index].serial,
    );
    const serials = found.filter(({ slot }) => serialShare(name, slot) > 0.4);
    found = found.filter((candidate) => !serials.includes(candidate));
    const best = Math.max(...found.map(({ slot }) => yearShare(name, slot)));
    let dates = found.filter(({ slot }) => yearShare(name, slot) === best).map(({ date }) => date);
    if (dates.length === 0 && folder) return { date: folder, source: "its folder" };
    if (dates.length === 0) dates = serials.map(({ date }) => date);
    else if (folder && dates.some((date) => within(date, folder)))
      dates = dates.filter((date) => within(date, folder));
    // A folder that is nothing but a date has as good a claim as a name that contradicts it.
    else if (folder && /^[\d\W]+s?$/.test(nearest!)) dates = [folder, ...dates];

    const finest = dates.find((date) => dates.every((other) => within(date, other)));
    const picked = yearInName === "ask" ? undefined : dates.at(yearInName === "first" ? 0 : -1);
    const date = (found.length > 0 && finest) || picked;
    if (!date) return { candidates: dates };
    return { date, source: date === folder ? "its folder" : "its name" };
  });
}
