import type { TextDetails } from "../catalogue";
import { formatDate, parseDate } from "../dates/written-date";
import type { Attributes } from "./markup";

interface Element {
  name: string;
  attributes: Attributes;
}

export interface FoundDate {
  written: string;
  year: number;
  rank: number;
}

/** Above `SOURCE` a date is the work's own. At it, it may be that of a reprint. */
const [SOURCE, CREATION, FIRST_EDITION] = [1, 2, 3];
/** Within these, a date is that of a person, a subject, a series or a manuscript's later life. */
const OF_OTHER_THINGS =
  /^(?:title|note|author|editor|person|org|place|respStmt|series|seriesStmt|relatedItem|provenance|acquisition|additional|binding|availability|summary|abstract|quote|incipit)$/;
/** DraCor's events. */
const PUBLISHED = /^(?:print|premiere)$/;

function rankOf(path: Element[]): number {
  const inside = (name: string): boolean => path.some((element) => element.name === name);
  const { name, attributes } = path[path.length - 1];
  // The record of a digital source may hold that of the book that it was made from.
  const record = path.findLastIndex(
    ({ name, attributes }) => /^bibl/.test(name) && attributes.type,
  );
  const types = path
    .slice(Math.max(0, record))
    .map(({ attributes }) => attributes.type ?? "")
    .join(" ");
  const isOfWork =
    inside("standOff") || (name === "date" && inside("sourceDesc") && /original/i.test(types));
  if (isOfWork && PUBLISHED.test(attributes.type ?? "")) return FIRST_EDITION;
  if (isOfWork && attributes.type === "written") return CREATION;
  if (name === "event") return 0;
  if (!inside("teiHeader")) return inside("front") && inside("docDate") ? SOURCE : 0;
  if (/digital|access/i.test(types)) return 0;
  const isFirst = /first[ _-]?(?:edition|publi)/i;
  if (
    path.some(
      ({ name, attributes }) => OF_OTHER_THINGS.test(name) && !isFirst.test(attributes.type ?? ""),
    )
  )
    return 0;
  if (isFirst.test(types)) return FIRST_EDITION;
  if (
    inside("creation") ||
    inside("origDate") ||
    (inside("correspAction") && types.includes("sent"))
  )
    return CREATION;
  return inside("sourceDesc") ? SOURCE : 0;
}

function writtenDate(attributes: Attributes, text: string): string {
  const [from, to] = [
    attributes.from ?? attributes.notBefore,
    attributes.to ?? attributes.notAfter,
  ];
  const [first, last] = [parseDate(from ?? ""), parseDate(to ?? "")];
  const range = first && last && formatDate({ from: first.from, to: last.to });
  // Without one of these attributes, which are always Gregorian, the text is in the calendar named.
  const calendar = attributes.calendar ?? attributes.datingMethod ?? "";
  const own = /hijr|islam/i.test(calendar)
    ? `${text} AH`
    : /^$|julian|gregorian/i.test(calendar)
      ? text
      : "";
  return attributes.when ?? attributes["when-iso"] ?? attributes.value ?? range ?? own;
}

/** The date that the last of these elements gives, if it may be the work's. */
export function dateOf(path: Element[], text: string): FoundDate | undefined {
  const written = writtenDate(path[path.length - 1].attributes, text);
  const [year, rank] = [parseDate(written)?.from, rankOf(path)];
  return year && rank > 0 ? { written, year, rank } : undefined;
}

export function bestDate(dates: FoundDate[]): TextDetails {
  const [date] = dates.toSorted((a, b) => b.rank - a.rank || a.year - b.year);
  return { date: date?.written, mayBeLater: date?.rank === SOURCE };
}
