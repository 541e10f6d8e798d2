import { sum } from "simple-statistics";
import type { StepBudget } from "./backend";
import { bagPlanFor, contextsGathered, MOST_USES, rowsIn, type Turn } from "./bag-plan";
import type { IterationCost } from "./cost";
import { widthCost } from "./fit-skip-gram";
import { rateScalesOf, rowSchedule } from "./schedule";
import type { Settings } from "./settings";
import { STEP } from "./shard";
import { tokensIn } from "./text";
import type { TrainingSet } from "./training-set";

// Measured against the skip-gram kernel on WebAssembly.
const COST = { step: 0.5, product: 0.002, ranking: 2.5, token: 0.03, context: 0.04 };
const USUAL_SOFT_ITERATIONS = 10;

/** Of finding every row's neighbours, at 100 dimensions. */
export function searchWork(rows: TrainingSet["rows"], search: "exact" | "candidates"): number {
  const product = search === "exact" ? COST.product : 0;
  return sum(rows.map(({ words }) => words.length * (product * words.length + COST.ranking)));
}

export function rowWork(
  { text, vocabulary, rows }: TrainingSet,
  settings: Settings,
  threads: number,
): IterationCost[] {
  const { window } = settings;
  const { turns, usesKept } = bagPlanFor(rows, window, threads);
  const holdingOf = (turn?: Turn): { gathering: number; stepsFor(budget: StepBudget): number } => {
    const held = turn ? rows.map((own) => rowsIn(own, turn)) : rows;
    const kept = turn ? MOST_USES : usesKept;
    const rateScales = held.map((own) => rateScalesOf(own, vocabulary));
    // Most iterations differ only in their rate.
    const known = new Map<string, number>();
    return {
      gathering:
        COST.token * tokensIn(text) * threads + COST.context * contextsGathered(held, window, kept),
      stepsFor({ passes, leastSteps }) {
        let steps = known.get(`${passes} ${leastSteps}`);
        if (steps !== undefined) return steps;
        steps = 0;
        for (const [period, { counts }] of held.entries())
          for (let row = 0; row < counts.length; row++)
            steps += Math.max(
              leastSteps * Math.sqrt(rateScales[period][row]),
              (passes * Math.min(counts[row], kept) * 2 * window) / STEP,
            );
        known.set(`${passes} ${leastSteps}`, steps);
        return steps;
      },
    };
  };
  const holdings = new Map([undefined, ...turns].map((turn) => [turn, holdingOf(turn)]));
  const gathered = new Set<Turn | undefined>();
  const gathering = (turn?: Turn): number =>
    gathered.has(turn) ? 0 : (gathered.add(turn), holdings.get(turn)!.gathering);
  return rowSchedule(settings, turns).map(({ stage, number, budget, turn, search }) => {
    const words =
      COST.step * holdings.get(turn)!.stepsFor(budget) + (search ? searchWork(rows, search) : 0);
    return {
      stage,
      words: widthCost(settings) * words + gathering(turn) + (search ? gathering() : 0),
      seldom: stage === "soft" && number > USUAL_SOFT_ITERATIONS,
    };
  });
}
