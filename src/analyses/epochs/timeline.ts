import type { YearSpan } from "../../corpus/years";
import { range } from "../../numeric/indices";
import type { Analysis } from "./analysis";
import type { ChanceLevels, Positives } from "./boundaries/evidence";
import { caveatsOf } from "./caveats";
import type { Procedure } from "./choices";
import { distinctiveTerms } from "./naming";
import { inParts, type TermTable } from "./term-table";

export type BoundaryKind = "break" | "gradual" | "untested";

export interface Boundary {
  /** The new epoch's first. */
  year: number;
  kind: BoundaryKind;
  /** The change here as a multiple of the drift around it, where that can be tested. */
  abruptness: number | null;
  /** Null where the texts on either side are too few to test. */
  positives: Positives | null;
}

export interface Epoch extends YearSpan {
  words: number;
  /** The most distinctive first. */
  terms: string[];
}

export interface Timeline {
  procedure: Procedure;
  coarse: boolean;
  terms: string[];
  dates: (YearSpan & { words: number; positives: Positives | null })[];
  shuffled: ChanceLevels | null;
  /** Dates by dates, in hundredths. */
  likeness: Int8Array;
  boundaries: Boundary[];
  epochs: Epoch[];
  /** Numbers of epochs: what the evidence supports, and the fewest and most on offer. */
  counts: { supported: number; fewest: number; most: number };
  /** What the reader should know, such as what could not be tested. */
  notices: string[];
}

export function boundaryKind(
  { abruptness }: Pick<Analysis, "abruptness">,
  date: number,
): BoundaryKind {
  if (!abruptness || abruptness.scores[date] === null) return "untested";
  return abruptness.breaks.includes(date) ? "break" : "gradual";
}

/** The timeline with the number of epochs nearest to `wanted`, or else the number supported. */
export function timelineOf(table: TermTable, analysis: Analysis, wanted?: number): Timeline {
  const { options, positives } = analysis;
  const supported = options[analysis.supported];
  const cuts = wanted
    ? (options.findLast((cuts) => cuts.length < wanted) ?? options[0])
    : supported;
  const sizes = inParts(table, 1).rows.map(({ words }) => words);
  const edges = [0, ...cuts, table.dates.length];
  const spans = edges.slice(1).map((end, i) => ({
    from: table.dates[edges[i]].from,
    to: table.dates[end - 1].to,
    words: range(edges[i], end).reduce((sum, date) => sum + sizes[date], 0),
  }));
  const names = distinctiveTerms(table, spans);
  return {
    procedure: analysis.procedure,
    coarse: table.coarse,
    terms: table.terms,
    dates: table.dates.map((date, i) => ({ ...date, words: sizes[i], positives: positives[i] })),
    shuffled: analysis.shuffled,
    likeness: analysis.likeness,
    boundaries: cuts.map((date) => ({
      year: table.dates[date].from,
      kind: boundaryKind(analysis, date),
      abruptness: analysis.abruptness?.scores[date] ?? null,
      positives: positives[date],
    })),
    epochs: spans.map((span, i) => ({ ...span, terms: names[i] })),
    counts: {
      supported: supported.length + 1,
      fewest: options[0].length + 1,
      most: options[options.length - 1].length + 1,
    },
    notices: caveatsOf(table, analysis, cuts),
  };
}
