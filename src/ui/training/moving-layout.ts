import { extent, scaleLinear } from "d3";
import type { Period } from "../../study/api/corpus";
import type { Picture } from "../../study/api/training";
import { type Point, restsOnFew } from "../../study/api/words";
import { type Box, LabelPlacer, type Size } from "../word/trajectory/label-placement";
import { STOP_FACE } from "../word/trajectory/map-layout";
import type { Face, Measure } from "../word/trajectory/type";

export const WORD_FACE: Face = { family: "serif", size: 15, weight: 400 };
export const POOLED_FACE: Face = { family: "serif", size: 18, weight: 700 };
const MARGIN = { x: 48, y: 22 };
const RADIUS = { pooled: 8, least: 3, most: 6.5 };
/** A stop with this many uses is drawn at its largest. */
const MANY_USES = 300;
/** With more stops than this, only the first and the last are named before the words are. */
const NAMED_STOPS = 10;

export interface MovingStop extends Point {
  period: number;
  radius: number;
  /** Whether it still lies with the pooled vector. */
  pooled: boolean;
  /** Whether it rests on so few uses that its place may be chance. */
  few?: boolean;
  label?: Box;
}

export interface MovingLayout {
  pooled?: Point & { radius: number; label?: Box };
  stops: MovingStop[];
  words: (Box & { word: string; period?: number })[];
}

export function pooledLabel({ periods }: Picture): string {
  return periods.some((stop) => stop && stop !== "pooled") ? "Still to come" : "All periods";
}

/** Fits a picture into a frame. Labels that find no room are left out, the least important first. */
export function layOutPicture(
  picture: Picture,
  { word, periods }: { word: string; periods: Period[] },
  size: Size,
  measure: Measure,
): MovingLayout {
  const [scaleX, scaleY] = (["x", "y"] as const).map((axis) =>
    scaleLinear(
      extent(picture.landmarks, (point) => point[axis]).map((edge) => edge ?? 0),
      [MARGIN[axis], (axis === "x" ? size.width : size.height) - MARGIN[axis]],
    ),
  );
  const project = ({ x, y }: Point): Point => ({ x: scaleX(x), y: scaleY(y) });
  const pooled = picture.pooled && { ...project(picture.pooled), radius: RADIUS.pooled };
  const stops = picture.periods.flatMap((stop, period): MovingStop[] => {
    if (stop === "pooled") return pooled ? [{ ...pooled, radius: 2, period, pooled: true }] : [];
    if (!stop) return [];
    const share = Math.sqrt(Math.min(1, stop.count / MANY_USES));
    const radius = RADIUS.least + (RADIUS.most - RADIUS.least) * share;
    return [{ ...project(stop), radius, period, pooled: false, few: restsOnFew(stop.count) }];
  });

  const marks = [...stops, ...(pooled ? [pooled] : [])];
  const placer = new LabelPlacer(
    { x: size.width / 2, y: size.height / 2, ...size },
    marks.map(({ x, y, radius }) => ({ x, y, width: 2 * radius + 2, height: 2 * radius + 2 })),
  );
  const place = (anchor: Point, text: string, face: Face, reach: number, marker?: number) =>
    placer.place({ anchor, width: measure(text, face) + 7, height: face.size + 3, reach, marker });
  const name = (stop: MovingStop, reach: number): void => {
    stop.label ??= place(stop, periods[stop.period].label, STOP_FACE, reach, stop.radius + 2);
  };

  const pooledBox = pooled && place(pooled, word, POOLED_FACE, 24, pooled.radius + 2);
  const own = stops.filter((stop) => !stop.pooled);
  for (const stop of own.length > NAMED_STOPS ? [own[0], own.at(-1)!] : own) name(stop, 16);
  const words = picture.landmarks.flatMap(({ word, period, ...point }) => {
    const box = place(project(point), word, WORD_FACE, 44);
    return box ? [{ ...box, word, period }] : [];
  });
  for (const stop of own.toSorted((a, b) => b.radius - a.radius)) name(stop, 0);
  return { pooled: pooled && { ...pooled, label: pooledBox }, stops, words };
}
