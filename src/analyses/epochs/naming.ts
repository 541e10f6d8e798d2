import type { YearSpan } from "../../corpus/years";
import { centre, standardise } from "./boundaries/profiles";
import { frequencies, rowsWithin, type TermTable } from "./term-table";

const NAMING_TERMS = 8;

/** From -1 to 1: how much more frequent a term is in some rows than in the rest. */
function contrast(shares: number[], weights: number[], rows: Set<number>): number {
  const meanOf = (inside: boolean): number => {
    let [total, weight] = [0, 0];
    shares.forEach((share, row) => {
      if (rows.has(row) !== inside) return;
      total += weights[row] * share;
      weight += weights[row];
    });
    return total / weight;
  };
  const [own, rest] = [meanOf(true), meanOf(false)];
  return (own - rest) / (own + rest);
}

/**
 * For each epoch, the terms that are steadily high in it and not nearly so high in any other.
 * The contrast favours terms of subject, which multiply, over those of style, which only drift.
 */
export function distinctiveTerms(table: TermTable, epochs: YearSpan[]): string[][] {
  if (epochs.length < 2) return [[]];
  const standardised = standardise(table);
  const series = standardised.terms.map((term) => frequencies(table, term));
  const members = epochs.map((epoch) => rowsWithin(table, epoch));
  const centres = members.map((rows) => centre(standardised, rows));
  return centres.map((own, epoch) => {
    const rows = new Set(members[epoch]);
    const rivals = centres.filter((other) => other !== own);
    const score = (k: number): number => {
      const lead = own[k] - Math.max(...rivals.map((rival) => rival[k]));
      const height = own[k] + lead;
      return own[k] > 0 && height > 0
        ? height * contrast(series[k], standardised.weights, rows)
        : 0;
    };
    return standardised.terms
      .map((term, k) => ({ term, score: score(k) }))
      .filter((scored) => scored.score > 0)
      .sort((a, b) => b.score - a.score)
      .slice(0, NAMING_TERMS)
      .map(({ term }) => table.terms[term]);
  });
}
