import type { BoundaryKind } from "../../study/api/epochs";

export const KIND_STYLES: Record<BoundaryKind, { label: string; dash: string; means: string }> = {
  break: {
    label: "Break",
    dash: "none",
    means: "The language changed more from one year to the next than the drift around it explains.",
  },
  gradual: {
    label: "Gradual",
    dash: "5 4",
    means: "The epochs differ, but the change is not shown to be sudden. The year is approximate.",
  },
  untested: {
    label: "Untested",
    dash: "1.5 4",
    means: "The epochs differ, but there is too little here to tell whether the change was sudden.",
  },
};

export function formatP(p: number | null | undefined): string {
  if (p === null || p === undefined) return "–";
  return p < 0.001 ? "< 0.001" : p.toFixed(3);
}

/** A percentage that may be tiny. */
export function formatFrequency(percent: number): string {
  return `${percent.toLocaleString("en", { maximumSignificantDigits: 2 }).replace("-", "−")}%`;
}

export const capitalise = (word: string): string => word[0].toUpperCase() + word.slice(1);
