import { sum } from "simple-statistics";
import { rounded } from "../../numeric/statistics/significance";
import type { Cell } from "../../ports/csv";
import type { Dispersed, Step } from "./step";

export const TURNS = ["new", "rising", "falling", "lost"] as const;
export type Turn = (typeof TURNS)[number];

export const TURN_NOTES = ["spelling", "name", "misreading"] as const;
export type TurnNote = (typeof TURN_NOTES)[number];

/** A word or a phrase whose frequency stepped up or down. */
export interface TurnRow extends Omit<Step, "p">, Omit<Dispersed, "squares"> {
  word: string;
  /** The ids of its words. */
  ids: number[];
  turn: Turn;
  q: number;
  /** Uses in a million words, before the cut and from it on. */
  rates: [number, number];
  note?: TurnNote;
  /** The spelling that it replaces or gives way to, or the word that it is a misreading of. */
  twin?: string;
}

export interface Turnover {
  /** The largest `atLeast` first. A word that came and went has two. */
  rows: TurnRow[];
  tested: number;
  /** By period. */
  tokens: number[];
}

export function isGain({ turn }: TurnRow): boolean {
  return turn === "new" || turn === "rising";
}

export function ratesAround(uses: number[], tokens: number[], cut: number): [number, number] {
  const rate = (from: number, to?: number): number =>
    (1e6 * sum(uses.slice(from, to))) / sum(tokens.slice(from, to));
  return [rate(0, cut), rate(cut)];
}

export interface TurnFilter {
  turns?: readonly Turn[];
  /** The period in which the step was made. */
  period?: number;
  without?: readonly TurnNote[];
  only?: "words" | "phrases";
}

export function filterTurns(
  rows: TurnRow[],
  { turns = TURNS, period, without = [], only }: TurnFilter,
): TurnRow[] {
  return rows.filter(
    ({ turn, cut, note, ids }) =>
      turns.includes(turn) &&
      cut === (period ?? cut) &&
      !(note && without.includes(note)) &&
      (!only || (only === "phrases") === ids.length > 1),
  );
}

export function describeNote(row: TurnRow): string {
  if (row.note === "spelling")
    return `spelling: ${isGain(row) ? "replaces" : "gives way to"} ${row.twin}`;
  return row.note === "misreading" ? `misreading of ${row.twin}` : (row.note ?? "");
}

/** `labels` are the periods'. */
export function turnSheet(rows: TurnRow[], labels: string[]): Cell[][] {
  return [
    [
      ..."word turn when at_least q per_million_before per_million_after first last documents note twin".split(
        " ",
      ),
      ...labels.map((label) => `uses ${label}`),
    ],
    ...rows.map(({ word, turn, cut, atLeast, q, rates, uses, documents, note, twin }) => [
      ...[word, turn, labels[cut], ...[atLeast, q, ...rates].map(rounded)],
      ...[
        labels[uses.findIndex(Boolean)],
        labels[uses.findLastIndex(Boolean)],
        sum(documents),
        note,
        twin,
      ],
      ...uses,
    ]),
  ];
}
