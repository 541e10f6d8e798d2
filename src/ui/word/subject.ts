import { createContext, use } from "react";
import type { Period } from "../../study/api/corpus";
import type { Repeat } from "../../study/api/dossier";
import type { Lookup, Source, WordFilters } from "../../study/api/words";
import type { Model } from "../../study/model";

/** What to open in the reading pane. */
export interface Reading {
  period: number;
  beside?: { word: string; period: number };
  collocate?: string;
}

/** What a word page is about. */
export interface Subject {
  term: Lookup;
  source: Source;
  /** Absent before any model is trained. */
  model?: Model;
  periods: Period[];
  filters: WordFilters;
  /** Changes with the model, the periods, the scope and the term: the start of every question's key. */
  key: string;
  /** False for a shared study and for imported vectors. */
  hasTexts: boolean;
  reading?: Reading;
  read(reading: Reading | undefined): void;
}

export const SubjectContext = createContext<Subject | undefined>(undefined);

export function useSubject(): Subject {
  return use(SubjectContext)!;
}

export function periodNamed(periods: Period[], label: string | null): number | undefined {
  const index = periods.findIndex((period) => period.label === label);
  return index < 0 ? undefined : index;
}

/** Whether nothing lies between two periods: neither another period, nor years without text. */
export function adjoin(periods: Period[], earlier: number, later: number): boolean {
  return later === earlier + 1 && periods[later].from <= periods[earlier].to + 1;
}

/** The command that lists the term's neighbours in each period. */
export function useNeighboursCommand(): Repeat {
  const { term, source, filters } = useSubject();
  const options = { "hide-rare": filters.hideRare, "hide-stop": filters.hideStop };
  return { command: "neighbours", query: term.query, scope: source.scope, options };
}
