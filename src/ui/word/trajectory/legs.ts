import { curveCatmullRom, type Path, range } from "d3";
import type { Point } from "../../../study/api/words";

const STEPS = 14;

/** A smooth curve through the points, as a run of points from each to the next. */
export function legsThrough(points: Point[]): Point[][] {
  const legs: Point[][] = [];
  const bezierCurveTo = (ax: number, ay: number, bx: number, by: number, x: number, y: number) => {
    const from = points[legs.length];
    const at = (t: number, p: number, q: number, r: number, s: number): number =>
      (1 - t) ** 3 * p + 3 * (1 - t) ** 2 * t * q + 3 * (1 - t) * t ** 2 * r + t ** 3 * s;
    legs.push(
      range(STEPS + 1).map((step) => ({
        x: at(step / STEPS, from.x, ax, bx, x),
        y: at(step / STEPS, from.y, ay, by, y),
      })),
    );
  };
  const lineTo = (x: number, y: number): void =>
    bezierCurveTo(points[0].x, points[0].y, x, y, x, y);
  const ignore = (): void => undefined;
  const pen: Partial<Path> = { bezierCurveTo, lineTo, moveTo: ignore, closePath: ignore };
  const curve = curveCatmullRom(pen as Path);
  curve.lineStart();
  for (const { x, y } of points) curve.point(x, y);
  curve.lineEnd();
  return legs;
}
