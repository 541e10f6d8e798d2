import type { Corpus } from "../../corpus/corpus";
import type { Period } from "../../corpus/periods";
import { regrouped } from "../../corpus/text/partition";
import type { Uses } from "../../corpus/text/uses";
import { groupBy, range } from "../../numeric/indices";
import { deriveSeed, seededRandom, shuffle } from "../../numeric/random";
import type { Design } from "./design";

export const RERUNS = { seeds: 5, subsamples: 10 };
/** Drawn without replacement: a document that came twice would pass for two witnesses. */
export const SUBSAMPLE_SHARE = 0.8;
/** Of the shorter period beside a boundary. */
const SHIFT = 1 / 3;

/** The test over time, with one arbitrary choice made otherwise. */
export interface Variation {
  of: "seed" | "boundaries" | "documents";
  design: Design;
  seed: number;
  /** By unit: whether its uses count. All do, if absent. */
  kept?: Uint8Array;
}

export function variationsOf(
  { corpus, periods }: { corpus: Pick<Corpus, "documents">; periods: Period[] },
  design: Design,
  seed: number,
): Variation[] {
  return [
    ...range(0, RERUNS.seeds).map((at): Variation => ({
      of: "seed",
      design,
      seed: deriveSeed(seed, at),
    })),
    ...[-1, 1]
      .flatMap((direction) => shifted(corpus, periods, design, direction) ?? [])
      .map((design): Variation => ({ of: "boundaries", design, seed })),
    ...range(0, RERUNS.subsamples).map((at): Variation => ({
      of: "documents",
      design,
      seed,
      kept: subsample(design, deriveSeed(seed, at)),
    })),
  ];
}

export function usesUnder({ design, kept }: Variation, all: Uses): Uses {
  if (!kept) return all;
  const unitOf = all.unitsIn(design.units);
  return all.filter((use) => kept[unitOf[use]] === 1);
}

/** The same share of every period, so that none is emptied. */
function subsample({ units: { units } }: Design, seed: number): Uint8Array {
  const random = seededRandom(seed);
  const kept = new Uint8Array(units.group.length);
  for (const own of groupBy([...kept.keys()], (unit) => units.group[unit]).values()) {
    shuffle(own, random);
    for (const unit of own.slice(0, Math.round(SUBSAMPLE_SHARE * own.length))) kept[unit] = 1;
  }
  return kept;
}

/** Undefined if no document changes its period, as where dates are no finer than periods. */
function shifted(
  { documents }: Pick<Corpus, "documents">,
  periods: Period[],
  design: Design,
  direction: number,
): Design | undefined {
  const lengths = periods.map(({ from, to }) => to - from + 1);
  const starts = periods.map(({ from }, at) =>
    at === 0
      ? -Infinity
      : from + direction * Math.round(SHIFT * Math.min(lengths[at - 1], lengths[at])),
  );
  const { units } = design.units;
  const group = units.document.map((document) => {
    const { from, to } = documents.dateOf(document);
    return starts.findLastIndex((start) => start <= Math.floor((from + to) / 2));
  });
  if (group.every((cell, unit) => cell === units.group[unit])) return;
  return { ...design, units: regrouped(design.units, group) };
}
