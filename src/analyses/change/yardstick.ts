import { median } from "simple-statistics";
import type { PooledContexts } from "../../model/embedding";
import type { Store } from "../../ports/store";
import type { Tally } from "./census";
import { contextRows, type ContextSpace, fitContextSpace, vectorsOf } from "./context-space";
import type { Design } from "./design";
import { sidesOfCut, squaredLength, sumCells } from "./effect";
import { usageOf } from "./usage";
import { gatherUses } from "./uses";

const SAMPLE_WORDS = 800;
const SAMPLE_USES = 64;
/** The rare words are the rarest that together make up this share of the text. */
const RARE_SHARE = 0.02;

/** All that the test of one word needs besides its uses. */
export interface Yardstick {
  /** By word id: its row in the space's table. */
  rowOf: Uint16Array;
  /** The first row that is a rare word's. */
  firstRare: number;
  space: ContextSpace;
  /** The squared length of an ordinary word's average use. */
  ordinary: number;
  seed: number;
}

export async function fitYardstick(
  store: Store,
  design: Design,
  tallies: Tally[],
  { pooled, counts, seed }: { pooled: PooledContexts; counts: Uint32Array; seed: number },
): Promise<Yardstick> {
  const rowOf = contextRows(pooled);
  const stride = Math.ceil(tallies.length / SAMPLE_WORDS);
  const cells = design.cells.length;
  const budget = {
    unitsPerCell: Math.ceil(SAMPLE_USES / cells),
    uses: SAMPLE_USES,
    usesPerUnit: 1,
  };
  const words = tallies.filter((_, index) => index % stride === 0);
  const samples = await gatherUses(store, design, words, { rowOf, budget, seed });
  const space = fitContextSpace(pooled, counts, samples);
  const lengths = samples.map((uses) =>
    squaredLength(sidesOfCut(sumCells(usageOf(uses, vectorsOf(uses, space)), cells), 0), 1),
  );
  let common = (1 - RARE_SHARE) * counts.reduce((sum, count) => sum + count);
  const firstRare = 1 + pooled.words.filter((id) => (common -= counts[id]) >= 0).length;
  return { rowOf, firstRare, space, ordinary: Math.max(0, median(lengths)), seed };
}
