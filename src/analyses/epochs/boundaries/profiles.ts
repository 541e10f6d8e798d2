import { gram, rowOf, stack } from "../../../numeric/rows";
import { rowWeights, type TermTable } from "../term-table";

/** A table's rows as points, with every term on the same scale. */
export interface Standardised {
  /** The terms that vary and are not rare, by index. */
  terms: number[];
  /** By row: each such term's distance from its mean, in standard deviations. */
  points: Float64Array[];
  weights: number[];
}

export interface Profiles extends Standardised {
  /** The points' inner products. Any sum of squares within an epoch follows from these. */
  gram: Float64Array[];
}

/** Once standardised, a handful of uses would weigh as much as a frequent term's whole history. */
export const FEWEST_USES = 20;

export function isRare({ rows, counts }: TermTable, term: number): boolean {
  const uses = counts.subarray(term * rows.length, (term + 1) * rows.length);
  return uses.reduce((sum, count) => sum + count, 0) < FEWEST_USES;
}

export function standardise(table: TermTable): Standardised {
  const { terms, rows, levels } = table;
  const weights = rowWeights(rows);
  const weight = weights.reduce((sum, one) => sum + one, 0);
  const points = rows.map(() => new Float64Array(terms.length));
  const kept: number[] = [];
  for (let term = 0; term < terms.length; term++) {
    if (isRare(table, term)) continue;
    const series = levels.subarray(term * rows.length, (term + 1) * rows.length);
    let mean = 0;
    let variance = 0;
    for (let row = 0; row < rows.length; row++) mean += (weights[row] * series[row]) / weight;
    for (let row = 0; row < rows.length; row++)
      variance += (weights[row] * (series[row] - mean) ** 2) / weight;
    const deviation = Math.sqrt(variance);
    if (deviation <= 1e-6 * Math.abs(mean)) continue;
    for (let row = 0; row < rows.length; row++)
      points[row][kept.length] = (series[row] - mean) / deviation;
    kept.push(term);
  }
  return { terms: kept, points: points.map((point) => point.subarray(0, kept.length)), weights };
}

export function profilesOf(table: TermTable): Profiles {
  const standardised = standardise(table);
  const products = gram(stack(standardised.points));
  return { ...standardised, gram: standardised.points.map((_, row) => rowOf(products, row)) };
}

/** The weighted mean of some rows' points. */
export function centre({ terms, points, weights }: Standardised, rows: number[]): Float64Array {
  const weight = rows.reduce((sum, row) => sum + weights[row], 0);
  const mean = new Float64Array(terms.length);
  for (const row of rows)
    for (let k = 0; k < mean.length; k++) mean[k] += (weights[row] * points[row][k]) / weight;
  return mean;
}

/** From -1 to 1: whether two rows favour and avoid the same terms. */
export function likeness({ gram }: Profiles, a: number, b: number): number {
  return gram[a][b] / (Math.sqrt(gram[a][a] * gram[b][b]) || 1);
}
