import { addRow, dotRows, rowCount, zeroRows } from "../../numeric/rows";
import { pointsOf, type PointSpace } from "../contexts/points";
import { pickUses, type Sample } from "../contexts/sample";
import type { Calibration } from "./calibration";

/** No more uses than this are read on a side. */
const MOST_USES = 150;
/** A word's own agreement counts as much as the ordinary word's once it has this many uses. */
const PRIOR_USES = 40;
const LEAST_AGREEMENT = 0.1;

/**
 * How much better a use's left context foretells its own right context than another use's. It is
 * high where the uses fall into distinct senses, since both sides then go with the sense.
 */
export function agreementOf(uses: Pick<Sample, "words">, wide: PointSpace): number {
  const [left, right] = [0, 1].map((hand) => pointsOf(uses, wide, { hand }));
  const count = rowCount(left);
  const sums = zeroRows(2, left.width);
  let own = 0;
  for (let use = 0; use < count; use++) {
    own += dotRows(left, use, right, use);
    addRow(sums, 0, left, use);
    addRow(sums, 1, right, use);
  }
  return (own - dotRows(sums, 0, sums, 1) / count) / Math.max(1, count - 1);
}

/** A word's agreement within the sides, as a multiple of an ordinary word's. */
export function varietyOf(
  sample: Sample,
  sides: number[][],
  { wide, ordinary }: Calibration,
): number {
  if (!(ordinary.agreement > 0)) return 1;
  let [sum, count] = [PRIOR_USES, PRIOR_USES];
  for (const uses of sides) {
    const stride = Math.ceil(uses.length / MOST_USES);
    const some = uses.filter((_, at) => at % stride === 0);
    sum += (some.length * agreementOf(pickUses(sample, some), wide)) / ordinary.agreement;
    count += some.length;
  }
  return Math.max(LEAST_AGREEMENT, sum / count);
}
