import type { PooledContexts } from "../../model/embedding";
import type { Store } from "../../ports/store";
import { takeCensus, type Tally } from "./census";
import type { Design } from "./design";
import { findEvidence, type SideEvidence } from "./evidence";
import { gatherUses, testBudget } from "./uses";
import { testWord, type WordTest } from "./word-test";
import { fitYardstick, type Yardstick } from "./yardstick";

export interface ChangeJobs {
  takeCensus(design: Design, limit: number): Promise<Tally[]>;
  fitYardstick(
    design: Design,
    tallies: Tally[],
    model: { pooled: PooledContexts; counts: Uint32Array; seed: number },
  ): Promise<Yardstick>;
  testWords(design: Design, tallies: Tally[], yardstick: Yardstick): Promise<WordTest[]>;
  findEvidence(
    design: Design,
    tally: Tally,
    sideOf: number[],
    yardstick: Yardstick,
  ): Promise<SideEvidence[]>;
}

export function changeJobs(store: Store): ChangeJobs {
  return {
    takeCensus: (design, limit) => takeCensus(store, design, limit),
    fitYardstick: (design, tallies, model) => fitYardstick(store, design, tallies, model),
    findEvidence: (...request) => findEvidence(store, ...request),
    async testWords(design, tallies, yardstick) {
      const budget = testBudget(design.cells.length);
      const samples = await gatherUses(store, design, tallies, { ...yardstick, budget });
      return tallies.map((tally, i) => testWord(tally, samples[i], design.cells, yardstick));
    },
  };
}
