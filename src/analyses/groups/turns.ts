import { groupBy } from "../../numeric/indices";

/** Texts so many years apart, or fewer, speak of the same events. */
const SAME_TIME = 1;
/** From 0 for groups that are mixed through a period, to 1 for those that never meet in it. */
const MOST_PARTED = 0.4;

/**
 * Whether two groups' texts fall in different years of their periods, as those of governing parties do.
 * It is Cohen's kappa for two texts of the same time being of one group. Cells are as in `PairedCells`.
 */
export function takeTurns(cells: number[], years: number[]): boolean {
  let [mixed, byChance] = [0, 0];
  for (const units of groupBy(cells.keys(), (unit) => cells[unit] >> 1).values()) {
    const [first, second] = [0, 1].map((side) => units.filter((unit) => cells[unit] % 2 === side));
    if (first.length === 0 || second.length === 0) continue;
    const allMet = (meetings(units, units, years) - units.length) / 2;
    mixed += meetings(first, second, years);
    byChance += (allMet * 2 * first.length * second.length) / (units.length * (units.length - 1));
  }
  return mixed < (1 - MOST_PARTED) * byChance;
}

/** How many pairs, with one text from each list, are of the same time. */
function meetings(some: number[], others: number[], years: number[]): number {
  const byYear = groupBy(others, (unit) => years[unit]);
  let pairs = 0;
  for (const unit of some)
    for (let step = -SAME_TIME; step <= SAME_TIME; step++)
      pairs += byYear.get(years[unit] + step)?.length ?? 0;
  return pairs;
}
