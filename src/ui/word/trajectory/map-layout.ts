import { extent, mean } from "d3";
import type { Period } from "../../../study/api/corpus";
import type { Path, PlacedLandmark, Point, Stop, Trajectory } from "../../../study/api/words";
import { restsOnFew } from "../../../study/api/words";
import { type Box, boxesAlong, LabelPlacer, type Size } from "./label-placement";
import { legsThrough } from "./legs";
import { spanOf } from "./story";
import type { Face, Measure } from "./type";

/** Words are wider than they are high, so the map may be stretched this much to fill its width. */
const MOST_STRETCH = 1.7;
const MARGIN = { x: 64, y: 44 };
const GAP = { x: 12, y: 5 };

export const SMALL: Face = { family: "sans", size: 10, weight: 400 };
export const STOP_FACE: Face = { family: "sans", size: 11.5, weight: 600 };

export interface View extends Point {
  /** The magnification. */
  k: number;
}

export interface DrawnStop extends Stop {
  radius: number;
  isEnd: boolean;
  label?: Box;
}

export interface DrawnPath {
  label: string;
  face: Face;
  stops: DrawnStop[];
  /** The curve from each stop to the next, as points. */
  legs: Point[][];
}

export interface DrawnLandmark {
  landmark: PlacedLandmark;
  box: Box;
  face: Face;
  when: string;
}

export interface MapLayout {
  paths: DrawnPath[];
  landmarks: DrawnLandmark[];
}

interface Setting {
  size: Size;
  view: View;
  steady: boolean;
  periods: Period[];
  measure: Measure;
}

/** Where everything goes, in pixels. A label with no room near its place is left out. */
export function layOutMap(trajectory: Trajectory, setting: Setting): MapLayout {
  const { size, periods, measure } = setting;
  const project = projection(trajectory, setting);
  const frame = { x: size.width / 2, y: size.height / 2, ...size };
  const scale = size.width < 500 ? 0.88 : 1;
  const paths = trajectory.paths.map((path) =>
    drawPath(path, (stop) => project(setting.steady ? stop.steady : stop), scale),
  );
  const placer = new LabelPlacer(
    frame,
    paths.flatMap(({ stops, legs }) => [
      ...stops.map(({ x, y, radius }) => ({ x, y, width: 2 * radius, height: 2 * radius })),
      ...legs.flatMap((leg) => boxesAlong(leg, 3, frame)),
    ]),
  );

  const labelStops = (ends: boolean): void => {
    for (const { label, face, stops } of paths)
      for (const stop of stops.filter(({ isEnd }) => isEnd === ends)) {
        const width = measure(periods[stop.period].label, STOP_FACE);
        stop.label = placer.place({
          anchor: stop,
          marker: stop.radius + 1,
          ...(ends
            ? {
                width: Math.max(width, measure(label, face)) + 20,
                height: face.size + 18,
                reach: 120,
              }
            : { width: width + 5, height: 14, reach: 4 }),
        });
      }
  };
  const labelLandmarks = (landmarks: PlacedLandmark[]): DrawnLandmark[] =>
    landmarks.flatMap((landmark) => {
      const { word, strength, few, span } = landmark;
      const size = Math.round((13.5 + 6 * strength) * scale);
      const face: Face = { family: "serif", size, weight: 500, italic: few };
      const when = spanOf(periods, ...span);
      const box = placer.place({
        anchor: project(landmark),
        width: Math.max(measure(word, face), measure(when, SMALL)) + GAP.x,
        height: size + SMALL.size + 2 + GAP.y,
        reach: 96,
      });
      return box ? [{ landmark, box, face, when }] : [];
    });

  labelStops(true);
  labelStops(false);
  return { paths, landmarks: labelLandmarks(trajectory.landmarks) };
}

/** Time runs from left to right, or down a narrow screen. */
function projection({ paths, landmarks }: Trajectory, { size, view }: Setting) {
  const upright = size.height > size.width;
  const turn = ({ x, y }: Point): Point => (upright ? { x: y, y: x } : { x, y });
  const points = [...paths.flatMap(({ stops }) => stops), ...landmarks].map(turn);
  const [across, down] = (["x", "y"] as const).map(
    (axis) => extent(points, (point) => point[axis]) as [number, number],
  );
  const fitAcross =
    (size.width - 2 * MARGIN.x * (upright ? 0.6 : 1)) / (across[1] - across[0] || 1);
  const fitDown = (size.height - 2 * MARGIN.y) / (down[1] - down[0] || 1);
  const scale = {
    x: Math.min(fitAcross, fitDown * MOST_STRETCH),
    y: Math.min(fitDown, fitAcross * (upright ? MOST_STRETCH : 1)),
  };
  return (point: Point): Point => {
    const { x, y } = turn(point);
    return {
      x: view.x + view.k * (size.width / 2 + (x - mean(across)!) * scale.x),
      y: view.y + view.k * (size.height / 2 + (y - mean(down)!) * scale.y),
    };
  };
}

function drawPath(path: Path, project: (stop: Stop) => Point, scale: number): DrawnPath {
  const stops = path.stops.map((stop) => {
    const isEnd = path.ends.includes(stop.period);
    const radius = isEnd ? 7.5 : restsOnFew(stop.count) ? 3.5 : 4.5;
    return { ...stop, ...project(stop), isEnd, radius };
  });
  const face: Face = { family: "serif", size: Math.round(24 * scale), weight: 700 };
  return { label: path.label, face, stops, legs: legsThrough(stops) };
}
