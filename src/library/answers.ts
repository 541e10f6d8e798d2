// Answers in the shapes that the library gives and the commands print as JSON.
import type { Period } from "../corpus/periods";
import { type FileReport, omissionsOf } from "../corpus/read/report";
import type { Cell } from "../ports/csv";
import type { Task } from "../ports/task";
import type { Services } from "../study/services";
import type { Lookup } from "../study/services/look-up";
import type { SensesView } from "../study/services/sense";
import type { WordFilters } from "../study/services/source";
import type { ModelSource } from "../study/services/tracks";
import type { PeriodNeighbours, Sense } from "./api";

/** Why a query finds nothing, or less than the user may expect. */
export function remarksOf({ remarks }: Pick<Lookup, "remarks">): string[] {
  return remarks.map(({ kind, text, see }) => {
    const offer = kind === "joined" ? "See" : "Near spellings:";
    return see.length > 0 ? `${text} ${offer} ${see.join(", ")}.` : text;
  });
}

/** What was left out of a file or assumed of it, if anything. */
export function noticeOf(file: FileReport): string | undefined {
  const said = [...omissionsOf(file), ...file.notes];
  return said.length > 0 ? `${file.path}: ${said.join(" ")}` : undefined;
}

/** The rows under a sheet's header, as objects. */
export function recordsOf([header, ...rows]: Cell[][]): Record<string, NonNullable<Cell> | null>[] {
  return rows.map((row) => Object.fromEntries(header.map((key, at) => [key, row[at] ?? null])));
}

export async function neighboursOf(
  { study, words, texts }: Services,
  source: ModelSource,
  typed: string,
  { notify, ...options }: WordFilters & Task & { notify(notice: string): void },
): Promise<PeriodNeighbours[]> {
  const { periods } = study.model(source.model);
  const found = await words.find(source, typed, options);
  for (const remark of remarksOf(found)) notify(remark);
  if (found.vectors === "inferred")
    notify(`The vectors of “${found.label}” are inferred from its uses.`);
  const rows = await words.neighbours(source, found.query, options, options);
  // Where a period has no vector, only the texts know how many uses it has.
  const counted = found.vectors !== "mean" && rows.every(({ count }) => count);
  const isUnknown = found.remarks.some(({ kind }) => kind === "number" || kind === "no texts");
  const [uses] =
    counted || isUnknown
      ? [rows.map(({ count }) => count ?? null)]
      : await texts.uses(source, [found.query], options);
  return rows.map(({ period, neighbours }) => ({
    period: periods[period].label,
    count: uses[period],
    neighbours: neighbours.map(({ word, similarity }) => ({
      word,
      similarity: Number(similarity.toFixed(6)),
    })),
  }));
}

interface ListedSense extends Sense {
  shares: (Sense["shares"][number] & { corrected: boolean })[];
  arrives: string | null;
  departs: string | null;
}

export function sensesOf({ senses, uses }: SensesView, periods: Period[]): ListedSense[] {
  const rounded = (value: number): number => Number(value.toFixed(4));
  return senses.map(({ name, words, shares, arrives, departs }) => ({
    name,
    words,
    arrives: periods[arrives!]?.label ?? null,
    departs: periods[departs!]?.label ?? null,
    shares: shares.flatMap((one, at) =>
      one
        ? {
            period: periods[at].label,
            share: rounded(one.share),
            low: rounded(one.low),
            high: rounded(one.high),
            uses: uses[at],
            corrected: one.corrected,
          }
        : [],
    ),
  }));
}
