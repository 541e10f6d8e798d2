import type { Aside } from "./asides";
import type { ChangeRow } from "./listing";

export interface ChangeFilter {
  leastUses?: number;
  without?: Aside[];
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

export function filterRows(rows: ChangeRow[], filter: ChangeFilter): ChangeRow[] {
  const { leastUses = 0, without = [] } = filter;
  const wanted = new Set(filter.words?.map(fold));
  const search = fold(filter.search?.trim() ?? "");
  return rows.filter(
    ({ word, uses, asides }) =>
      uses >= leastUses &&
      !asides.some((aside) => without.includes(aside)) &&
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
    .sort((a, b) => Math.sign(a.asides.length) - Math.sign(b.asides.length) || a.atMost - b.atMost);
}
