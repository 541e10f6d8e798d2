import type { Point } from "./plane";

const ROUNDS = 80;

/**
 * Moves points from where they are to where their distances best match those wanted, by stress
 * majorisation. Short distances count most. The result is centred.
 */
export function scaleToDistances(start: Point[], wanted: number[][]): Point[] {
  const points = start.map((point) => ({ ...point }));
  for (let round = 0; round < ROUNDS && points.length > 1; round++) {
    points.forEach((point, i) => {
      let [x, y, total] = [0, 0, 0];
      points.forEach((other, j) => {
        if (i === j) return;
        const [dx, dy] = [point.x - other.x, point.y - other.y];
        const stretch = wanted[i][j] / (Math.hypot(dx, dy) || 1);
        const weight = 1 / (0.1 + wanted[i][j]);
        x += weight * (other.x + stretch * dx);
        y += weight * (other.y + stretch * dy);
        total += weight;
      });
      Object.assign(point, { x: x / total, y: y / total });
    });
  }
  const middle = barycentre(points, () => 1);
  return points.map(({ x, y }) => ({ x: x - middle.x, y: y - middle.y }));
}

/** The origin, if nothing has weight. */
export function barycentre(points: Point[], weightOf: (index: number) => number): Point {
  let [x, y, total] = [0, 0, 0];
  points.forEach((point, index) => {
    const weight = weightOf(index);
    x += weight * point.x;
    y += weight * point.y;
    total += weight;
  });
  return total > 0 ? { x: x / total, y: y / total } : { x: 0, y: 0 };
}

export function turned({ x, y }: Point, angle: number): Point {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return { x: cos * x - sin * y, y: sin * x + cos * y };
}
