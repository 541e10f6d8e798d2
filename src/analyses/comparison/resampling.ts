import { BREAK } from "../../corpus/corpus";
import type { Random } from "../../numeric/random";
import type { Store } from "../../ports/store";
import { type ChunkPart, visitUses } from "../../corpus/text/period-text";

/** A period with fewer documents is cut into stretches: resampling one file would change nothing. */
export const LEAST_DOCUMENTS = 5;
export const STRETCH_WORDS = 2000;

/** A word's passages in one period, by the unit of text that is resampled. */
export interface UnitPassages {
  unit: "document" | "stretch";
  /** How many the period has, with the word or without. */
  units: number;
  /** For each unit with the word: its passages, each closed by a BREAK. */
  holding: number[][];
}

interface Gathering {
  word: number;
  /** Words to take on each side of a use. */
  reach: number;
  /** Decides for each use whether it is taken. */
  takes(): boolean;
}

export async function gatherPassages(
  store: Store,
  parts: ChunkPart[],
  period: { documents: number; tokens: number },
  { word, reach, takes }: Gathering,
): Promise<UnitPassages> {
  const byDocument = period.documents >= LEAST_DOCUMENTS;
  const holding = new Map<string, number[]>();
  let last = { unit: "", chunk: -1, end: 0 };
  await visitUses(store, parts, [word], (tokens, at, span, chunk) => {
    if (!takes()) return;
    const stretch = `${chunk} ${span.start} ${Math.floor((at - span.start) / STRETCH_WORDS)}`;
    const unit = byDocument ? String(span.document) : stretch;
    if (!holding.has(unit)) holding.set(unit, []);
    const text = holding.get(unit)!;
    const start = Math.max(span.start, at - reach);
    const end = Math.min(span.end, at + reach + 1);
    // Passages that overlap are joined, or each use in them would count twice.
    const joins = last.unit === unit && last.chunk === chunk && start < last.end;
    if (joins) text.pop();
    text.push(...tokens.subarray(joins ? last.end : start, end), BREAK);
    last = { unit, chunk, end };
  });
  const units = byDocument ? period.documents : Math.ceil(period.tokens / STRETCH_WORDS);
  return {
    unit: byDocument ? "document" : "stretch",
    units: Math.max(units, holding.size),
    holding: [...holding.values()],
  };
}

/** Draws as many units as the period has, with replacement. Empty if none of them has the word. */
export function resample({ units, holding }: UnitPassages, random: Random): Uint32Array {
  const drawn: number[][] = [];
  for (let draw = 0; draw < units; draw++) {
    const unit = Math.floor(random() * units);
    if (unit < holding.length) drawn.push(holding[unit]);
  }
  return Uint32Array.from(drawn.flat());
}
