import { byDocument, partition } from "../../corpus/text/partition";
import type { Text } from "../../corpus/text/text";
import type { Uses } from "../../corpus/text/uses";
import { groupBy, range } from "../../numeric/indices";
import type { Random } from "../../numeric/random";

/** A period with fewer documents is cut into stretches: resampling one file would change nothing. */
export const LEAST_DOCUMENTS = 5;
export const STRETCH_WORDS = 2000;

/** Some uses in one period, by the unit of text that is resampled. */
export interface UnitUses {
  unit: "document" | "stretch";
  /** How many the period has, with a use or without. */
  units: number;
  /** For each unit with any: its uses. */
  holding: number[][];
}

export function byUnit(text: Text, period: number, uses: Uses): UnitUses {
  const { periodOf } = text.within({ periods: [period] });
  const whole = text.periods[period].documents >= LEAST_DOCUMENTS;
  const cut = whole
    ? byDocument(text.corpus, periodOf)
    : partition(text.corpus, {
        group: (document) => periodOf[document],
        cuts: (_, length) =>
          range(1, Math.ceil(length / STRETCH_WORDS)).map((at) => at * STRETCH_WORDS),
      });
  const unitOf = uses.unitsIn(cut);
  return {
    unit: whole ? "document" : "stretch",
    units: cut.units.group.length,
    holding: [...groupBy([...uses.indices()], (use) => unitOf[use]).values()],
  };
}

/** Draws as many units as the period has, with replacement. Empty if none of them has a use. */
export function resample({ units, holding }: UnitUses, random: Random): number[] {
  return range(0, units).flatMap(() => holding[Math.floor(random() * units)] ?? []);
}
