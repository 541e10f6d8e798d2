import { range } from "../../../numeric/indices";
import { type Random, shuffle } from "../../../numeric/random";
import type { Profiles } from "./profiles";

const SHUFFLES = 199;

export interface ShuffleTest {
  /** Whether no shuffle gave a better single cut than the true order. */
  passed: boolean;
  /** The mean gain of the best single cut in a shuffle: what chance alone earns. */
  chanceGain: number;
}

/** The most that one cut, before one of the places allowed, takes off the sum of squares. */
function bestGain({ gram, weights }: Profiles, order: number[], allowed: Set<number>): number {
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  let squaredSum = 0;
  let left = 0;
  let best = 0;
  for (let place = 0; place < order.length - 1; place++) {
    const row = order[place];
    const products = gram[row];
    let cross = 0;
    for (let i = 0; i < place; i++) cross += weights[order[i]] * products[order[i]];
    squaredSum += weights[row] * (2 * cross + weights[row] * products[row]);
    left += weights[row];
    // The points are centred, so the sum on the right is minus the sum on the left.
    if (allowed.has(place + 1)) best = Math.max(best, (squaredSum * total) / left / (total - left));
  }
  return best;
}

/** The rows in a random order, with runs of `block` neighbours kept together. */
function shuffledOrder(rows: number, block: number, random: Random): number[] {
  const offset = Math.floor(random() * block);
  return shuffle(range(0, Math.ceil((rows + offset) / block)), random).flatMap((index) =>
    range(Math.max(0, index * block - offset), Math.min(rows, (index + 1) * block - offset)),
  );
}

/** Whether the order of the rows matters at all. `cuts` are the rows that may begin an epoch. */
export function shuffleTest(
  profiles: Profiles,
  cuts: number[],
  random: Random,
  block = 1,
): ShuffleTest {
  const allowed = new Set(cuts);
  const rows = profiles.weights.length;
  const observed = bestGain(profiles, range(0, rows), allowed);
  const gains = range(0, SHUFFLES).map(() =>
    bestGain(profiles, shuffledOrder(rows, block, random), allowed),
  );
  return {
    // Among few rows, a shuffle may repeat the true division. Such a tie is no defeat.
    passed: observed > 0 && gains.every((gain) => gain <= observed * (1 + 1e-9)),
    chanceGain: gains.reduce((sum, gain) => sum + gain, 0) / SHUFFLES,
  };
}
