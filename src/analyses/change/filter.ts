import type { Kind } from "./kinds";
import type { ChangeRow } from "./listing";
import type { Note } from "./notes";

export interface ChangeFilter {
  leastUses?: number;
  without?: Note[];
  /** Only the words that changed in these ways. */
  kinds?: Kind[];
  /** Part of a word. */
  search?: string;
  /** The user's own list. Empty, it lets every word through. */
  words?: string[];
}

/** A stable word must have been seen in this share of the cells. */
const STEADY_PRESENCE = 0.75;

function fold(word: string): string {
  return word.normalize("NFC").toLowerCase().replaceAll("’", "'");
}

/** A list as people type or save one: words parted by lines, spaces, commas or semicolons. */
export function parseWordList(text: string): string[] {
  return [...new Set(text.split(/[\s,;"“”]+/).filter(Boolean))];
}

/** The same where an entry may be a phrase or another query, so that spaces part nothing. */
export function parseQueries(texts: string[]): string[] {
  const entries = texts.flatMap((text) => text.split(/[\n\r\t,;"“”]+/));
  return [...new Set(entries.map((entry) => entry.trim()).filter(Boolean))];
}

export function filterRows(rows: ChangeRow[], filter: ChangeFilter): ChangeRow[] {
  const { leastUses = 0, without = [], kinds } = filter;
  const wanted = new Set(filter.words?.map(fold));
  const search = fold(filter.search?.trim() ?? "");
  return rows.filter(
    ({ word, uses, notes, kind, finding }) =>
      uses >= leastUses &&
      !notes.some((note) => without.includes(note)) &&
      (!kinds || (finding !== "none" && kinds.includes(kind!))) &&
      (wanted.size === 0 || wanted.has(fold(word))) &&
      (!search || fold(word).includes(search)),
  );
}

/** The words of the user's list that had too few uses to be tested, or none. */
export function untested(rows: ChangeRow[], words: string[]): string[] {
  if (words.length === 0) return [];
  const tested = new Set(rows.map(({ word }) => fold(word)));
  return words.filter((word) => !tested.has(fold(word)));
}

/** By the most that a word can have changed, since a rare word's small size proves nothing. */
export function mostStable(rows: ChangeRow[]): ChangeRow[] {
  return rows
    .filter(({ usesByCell: uses }) => uses.filter(Boolean).length >= STEADY_PRESENCE * uses.length)
    .sort((a, b) => Math.sign(a.notes.length) - Math.sign(b.notes.length) || a.atMost - b.atMost);
}

export const ORDERS = {
  score: (rows) => rows,
  size: (rows) => rows.toSorted((a, b) => b.size - a.size),
  at_least: (rows) => rows.toSorted((a, b) => b.atLeast - a.atLeast),
  onset: (rows) => rows.toSorted((a, b) => (a.timing?.onsetCell ?? 0) - (b.timing?.onsetCell ?? 0)),
  p: (rows) => rows.toSorted((a, b) => a.p - b.p),
  uses: (rows) => rows.toSorted((a, b) => b.uses - a.uses),
  stable: mostStable,
} satisfies Record<string, (rows: ChangeRow[]) => ChangeRow[]>;
export type Order = keyof typeof ORDERS;
