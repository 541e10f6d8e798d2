import type { Cell } from "../../ports/csv";
import type { ChangeRow } from "./listing";
import { RERUNS, SUBSAMPLE_SHARE, type Variation } from "./variations";

type Outcome = Pick<ChangeRow, "finding" | "kind" | "rank" | "timing">;

/** A row is absent where too few uses were left to test. */
export interface Rerun {
  of: Variation["of"] | "training";
  row?: Outcome;
}

export interface Share {
  held: number;
  of: number;
}

/** How much of a finding survives the reruns. */
export interface Robustness {
  /** As "meaning", "phrase", "drift" or "no change". */
  verdict: string;
  verdicts: Record<Rerun["of"], Share>;
  /** What the other reruns found, commonest first. */
  otherwise: string[];
  rank: number;
  ranks: [number, number];
  /** Absent where the verdict dates no change. `span` is of the reruns that date one. */
  onset?: Share & { label: string; span: [string, string] };
}

export interface RobustnessRow {
  query: string;
  /** Absent if it has too few uses to test. */
  test?: Robustness;
  /** How many neighbours, over all periods, are firm. Absent where a vector cannot be refitted. */
  neighbours?: Share;
}

/** A neighbour is firm if this share of resamples keep it. */
export const FIRM = 0.8;

export const ROBUSTNESS_METHOD = `To check robustness, a word's test over time was repeated on ${RERUNS.seeds} other random samples of its uses; with the periods' boundaries a third of a period earlier, and later; and on ${RERUNS.subsamples} draws of ${100 * SUBSAMPLE_SHARE}% of each period's documents. Those reruns keep the model's vectors and the other words' results. Only “other trainings”, where any are reported, repeat everything from another seed. A neighbour is firm if it stays among the ten nearest in ${100 * FIRM}% of bootstrap resamples of the documents.`;

/** What the verdict's headline claims. */
function claimOf(row?: Outcome): string {
  if (!row) return "too few uses";
  if (row.finding === "none") return "no change";
  return row.kind === "topic" && row.finding !== "large" ? "drift" : row.kind!;
}

function datesChange(row: Outcome): boolean {
  return !["no change", "drift"].includes(claimOf(row)) && row.timing?.shape !== undefined;
}

export function robustnessOf(found: Outcome, reruns: Rerun[]): Robustness {
  const verdict = claimOf(found);
  const shareOf = (kind: Rerun["of"]): Share => {
    const own = reruns.filter(({ of }) => of === kind);
    return { held: own.filter(({ row }) => claimOf(row) === verdict).length, of: own.length };
  };
  const others = reruns.map(({ row }) => claimOf(row)).filter((claim) => claim !== verdict);
  const times = (claim: string): number => others.filter((other) => other === claim).length;
  const rows = reruns.flatMap(({ row }) => row ?? []);
  const ranks = [found, ...rows].map(({ rank }) => rank);
  const onsets = [found, ...rows]
    .filter(datesChange)
    .map(({ timing }) => timing!)
    .sort((a, b) => a.onsetCell - b.onsetCell);
  return {
    verdict,
    verdicts: {
      seed: shareOf("seed"),
      boundaries: shareOf("boundaries"),
      documents: shareOf("documents"),
      training: shareOf("training"),
    },
    otherwise: [...new Set(others)].sort((a, b) => times(b) - times(a)),
    rank: found.rank,
    ranks: [Math.min(...ranks), Math.max(...ranks)],
    onset: datesChange(found)
      ? {
          label: found.timing!.onset,
          held: onsets.filter(({ onset }) => onset === found.timing!.onset).length - 1,
          of: reruns.length,
          span: [onsets[0].onset, onsets.at(-1)!.onset],
        }
      : undefined,
  };
}

/** Header first. A column is empty where its check could not be made. */
export function robustnessSheet(rows: RobustnessRow[]): Cell[][] {
  const said = (share?: Share): Cell => (share?.of ? `${share.held} of ${share.of}` : null);
  const ranging = <T>(own: T, [least, most]: T[]): Cell =>
    least === most ? `${own}` : `${own} (${least} to ${most})`;
  return [
    [
      ...[
        "Word",
        "Verdict",
        "Other samples",
        "Shifted periods",
        "Resampled documents",
        "Other trainings",
      ],
      ...["Otherwise", "Rank", "Onset", "Same onset", "Firm neighbours"],
    ],
    ...rows.map(({ query, test, neighbours }) => [
      query,
      test?.verdict ?? claimOf(),
      ...(["seed", "boundaries", "documents"] as const).map((of) => said(test?.verdicts[of])),
      test && (said(test.verdicts.training) ?? "not run"),
      test?.otherwise.join(", "),
      test && ranging(test.rank, test.ranks),
      test?.onset && ranging(test.onset.label, test.onset.span),
      said(test?.onset),
      said(neighbours),
    ]),
  ];
}
