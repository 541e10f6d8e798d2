import type { Cell } from "../../ports/csv";
import type { Blueprint } from "./emotions/blueprints";
import { CATEGORIES } from "./emotions/lexicon";
import type { Boundary, Timeline } from "./timeline";

/** Like the paper's Table 9. Null where a boundary has too little on either side to test. */
export interface BoundaryFigures extends Pick<Boundary, "year" | "kind" | "abruptness"> {
  /** Of the terms, under Welch's test. */
  share: number | null;
  welchTerms: number | null;
  runsShare: number | null;
  runsTerms: number | null;
}

export function boundaryFigures({ boundaries, terms }: Timeline): BoundaryFigures[] {
  return boundaries.map(({ year, kind, abruptness, positives }) => ({
    year,
    kind,
    share: positives && positives.welch / terms.length,
    welchTerms: positives && positives.welch,
    runsShare: positives && positives.runs / terms.length,
    runsTerms: positives && positives.runs,
    abruptness,
  }));
}

/** With a header, as are all rows here. */
export function boundaryRows(timeline: Timeline): Cell[][] {
  const columns = [
    "year",
    "kind",
    "share",
    "welchTerms",
    "runsShare",
    "runsTerms",
    "abruptness",
  ] as const;
  return [[...columns], ...boundaryFigures(timeline).map((row) => columns.map((key) => row[key]))];
}

export function blueprintRows(blueprints: Blueprint[]): Cell[][] {
  return [
    ["from", "to", ...CATEGORIES, ...CATEGORIES.map((name) => `${name} uses`)],
    ...blueprints.map(({ from, to, shares, uses }) => [
      from,
      to,
      ...(shares ?? uses.map(() => null)),
      ...uses,
    ]),
  ];
}

export function evidenceRows({ dates, terms, shuffled, epochs }: Timeline): Cell[][] {
  return [
    ["from", "to", "words", "epoch", "welchShare", "runsShare", "welchShuffled", "runsShuffled"],
    ...dates.map(({ from, to, words, positives }) => [
      ...[from, to, words, epochs.findLastIndex((epoch) => epoch.from <= from) + 1],
      ...[positives?.welch, positives?.runs].map((count) => count && count / terms.length),
      ...[shuffled?.welch.mean, shuffled?.runs.mean],
    ]),
  ];
}
