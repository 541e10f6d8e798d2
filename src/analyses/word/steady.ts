import type { Point } from "../../numeric/plane";

/** How strongly adjacent periods may be tied: from hardly at all, to so much that nothing moves. */
const STIFFNESSES = [0.3, 0.6, 1.2, 2.5, 5, 10, 20, 40, 80];
const REWEIGHTINGS = 3;

export interface Observation extends Point {
  year: number;
  /** From 0 to 1. */
  trust: number;
}

/**
 * A path with less of its noise: each point leans on those before and after it, and the more so the
 * less it is trusted. The stiffness follows from how well each point is predicted by the others, so
 * jitter shrinks to nothing while a trend stays. Long steps are then loosened, so a leap stays one.
 */
export function steadied(path: Observation[]): Point[] {
  if (path.length < 4) return path.map(({ x, y }) => ({ x, y }));
  const gaps = path.slice(1).map(({ year }, at) => year - path[at].year);
  const ties = gaps.map((gap) => Math.min(...gaps) / gap);
  const trust = path.map((point) => point.trust);

  const fits = STIFFNESSES.map((stiffness) => {
    const stiff = ties.map((tie) => tie * stiffness);
    const error = path.reduce((sum, point, at) => {
      const guess = relaxed(path, trust.with(at, 0), stiff)[at];
      return sum + point.trust * squaredDistance(point, guess);
    }, 0);
    return { stiff, error };
  });
  // Of fits that chance cannot tell apart, the stiffest claims least.
  const bound = Math.min(...fits.map(({ error }) => error)) * (1 + 0.5 / Math.sqrt(path.length));
  const { stiff } = fits.findLast(({ error }) => error <= bound)!;

  let points = relaxed(path, trust, stiff);
  const jitter = median(path.slice(1).map((point, at) => squaredDistance(point, path[at]))) || 1;
  for (let round = 0; round < REWEIGHTINGS; round++) {
    const steps = stiff.map((_, at) => squaredDistance(points[at], points[at + 1]));
    const loosened = stiff.map((tie, at) => tie / (1 + steps[at] / jitter));
    points = relaxed(path, trust, loosened);
  }
  return points;
}

function squaredDistance(a: Point, b: Point): number {
  return (a.x - b.x) ** 2 + (a.y - b.y) ** 2;
}

function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/** Least squares for points drawn to their observations and to each other: a tridiagonal system. */
function relaxed(path: Point[], trust: number[], ties: number[]): Point[] {
  const solve = (axis: keyof Point): number[] => {
    const pivots: number[] = [];
    const values: number[] = [];
    path.forEach((point, at) => {
      const [back, on] = [ties[at - 1] ?? 0, ties[at] ?? 0];
      const carried = at > 0 ? back / pivots[at - 1] : 0;
      pivots.push(trust[at] + back + on - carried * back);
      values.push(trust[at] * point[axis] + carried * (values[at - 1] ?? 0));
    });
    for (let at = path.length - 1; at >= 0; at--)
      values[at] = (values[at] + (ties[at] ?? 0) * (values[at + 1] ?? 0)) / pivots[at];
    return values;
  };
  const [xs, ys] = [solve("x"), solve("y")];
  return xs.map((x, at) => ({ x, y: ys[at] }));
}
