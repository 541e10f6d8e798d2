import type { Point } from "../../../study/api/words";

export interface Size {
  width: number;
  height: number;
}

/** Given by its centre. */
export interface Box extends Point, Size {}

export interface LabelRequest extends Size {
  anchor: Point;
  /** How far from its anchor the label may be pushed before it is left out. */
  reach: number;
  /** The radius of a marker at the anchor, which the label sits beside. Without one it sits on it. */
  marker?: number;
}

const STEP = 4;
const DIRECTIONS = 24;

export function overlap(a: Box, b: Box): boolean {
  return (
    Math.abs(a.x - b.x) < (a.width + b.width) / 2 && Math.abs(a.y - b.y) < (a.height + b.height) / 2
  );
}

export function contains(frame: Box, box: Box): boolean {
  return (
    Math.abs(box.x - frame.x) <= (frame.width - box.width) / 2 &&
    Math.abs(box.y - frame.y) <= (frame.height - box.height) / 2
  );
}

/** Small boxes along a line, for labels to keep clear of. */
export function boxesAlong(line: Point[], thickness: number, frame: Box): Box[] {
  return line.slice(1).flatMap((to, index) => {
    const from = line[index];
    const steps = Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / (2 * thickness)) + 1;
    return Array.from({ length: steps }, (_, step) => ({
      x: from.x + ((to.x - from.x) * step) / steps,
      y: from.y + ((to.y - from.y) * step) / steps,
      width: thickness,
      height: thickness,
    })).filter((box) => overlap(frame, box));
  });
}

/** Hands out free room in a frame, first come first served, so that no two labels overlap. */
export class LabelPlacer {
  private readonly taken: Box[];

  constructor(
    private readonly frame: Box,
    obstacles: Box[] = [],
  ) {
    this.taken = [...obstacles];
  }

  /** The free place nearest to the anchor, which is then taken. */
  place({ anchor, width, height, reach, marker }: LabelRequest): Box | undefined {
    const extent = 2 * (reach + (marker ?? 0));
    const area = { ...anchor, width: 2 * width + extent, height: 2 * height + extent };
    const nearby = this.taken.filter((box) => overlap(area, box));
    for (let distance = 0; distance <= reach; distance += STEP) {
      for (let turn = 0; turn < DIRECTIONS; turn++) {
        // Above first, then below: text is wide, so the shortest way out is usually vertical.
        const angle = 2 * Math.PI * (Math.floor(turn / 2) / DIRECTIONS + (turn % 2) / 2);
        const [dx, dy] = [Math.sin(angle), -Math.cos(angle)];
        const beside =
          marker === undefined
            ? 0
            : Math.min((width / 2 + marker) / Math.abs(dx), (height / 2 + marker) / Math.abs(dy));
        const away = beside + distance;
        const box = { x: anchor.x + dx * away, y: anchor.y + dy * away, width, height };
        if (contains(this.frame, box) && !nearby.some((other) => overlap(box, other))) {
          this.taken.push(box);
          return box;
        }
      }
    }
    return undefined;
  }
}
