import { Maximize, ZoomIn, ZoomOut } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useMemo, useState } from "react";
import type { Landmark, Trajectory } from "../../../study/api/words";
import { useHref } from "../../frame/view";
import { Button } from "../../kit/Button";
import { useSubject } from "../subject";
import { type DrawnLandmark, layOutMap, SMALL } from "./map-layout";
import { PathMarks } from "./PathMarks";
import { isCloseIn } from "./story";
import { fontOf, useMeasure } from "./type";
import { useZoom } from "./use-zoom";

const ZOOM_STEP = 1.6;
const PAN_KEYS: Record<string, [number, number] | undefined> = {
  ArrowLeft: [60, 0],
  ArrowRight: [-60, 0],
  ArrowUp: [0, 60],
  ArrowDown: [0, -60],
};

interface Props {
  trajectory: Trajectory;
  width: number;
  steady: boolean;
  /** The period that the map has been wound to. */
  time?: number;
  colourOf: (period: number) => string;
}

export function TrajectoryMap({ trajectory, width, steady, time, colourOf }: Props): ReactNode {
  const { periods } = useSubject();
  const height = width < 500 ? 560 : Math.round(Math.min(500, Math.max(440, width * 0.55)));
  const { ref, view, ...zoom } = useZoom({ width, height });
  const measure = useMeasure();
  const layout = useMemo(
    () => layOutMap(trajectory, { size: { width, height }, view, steady, periods, measure }),
    [trajectory, width, height, view, steady, periods, measure],
  );
  const [pointedWord, pointAtWord] = useState<string>();
  const [pointedPeriod, pointAtPeriod] = useState<number>();
  const pointed = layout.landmarks.find(({ landmark }) => landmark.word === pointedWord);
  const shown = pointedPeriod ?? time;

  function pan(event: KeyboardEvent): void {
    const step = PAN_KEYS[event.key];
    if (!step || view.k === 1) return;
    event.preventDefault();
    zoom.pan(...step);
  }

  return (
    <div className="trajectory-map" onKeyDown={pan}>
      <svg
        {...{ ref, width, height }}
        role="group"
        aria-label="Trajectory"
        data-zoomed={view.k > 1 || undefined}
        textAnchor="middle"
      >
        {pointed && (
          <g className="map-ties" data-unsaved>
            {layout.paths[pointed.landmark.path].stops
              .filter(({ period }) => isCloseIn(pointed.landmark, period))
              .map(({ period, x, y }) => (
                <line key={period} x1={x} y1={y} x2={pointed.box.x} y2={pointed.box.y} />
              ))}
          </g>
        )}
        {layout.paths.map((path, index) => (
          <PathMarks
            key={index}
            {...{ path, time, colourOf }}
            series={layout.paths.length > 1 ? index : undefined}
            onPoint={pointAtPeriod}
          />
        ))}
        {layout.landmarks.map((drawn) => (
          <LandmarkLabel
            key={drawn.landmark.word}
            {...drawn}
            colour={drawn.landmark.lasting ? "var(--ink-faint)" : colourOf(drawn.landmark.when)}
            faded={shown !== undefined && !isCloseIn(drawn.landmark, shown)}
            onPoint={pointAtWord}
          />
        ))}
      </svg>
      <div className="map-zoom" data-unsaved>
        <Button
          small
          icon={ZoomIn}
          aria-label="Zoom in"

          onPress={() => zoom.by(ZOOM_STEP)}
        />
        <Button small icon={ZoomOut} aria-label="Zoom out" onPress={() => zoom.by(1 / ZOOM_STEP)} />
        <Button small icon={Maximize} aria-label="Show the whole map" onPress={zoom.reset} />
      </div>
      {pointed && (
        <Tip
          {...pointed}
          near={layout.paths[pointed.landmark.path].label}
          left={Math.max(0, Math.min(width - 240, pointed.box.x - 120))}
        />
      )}
    </div>
  );
}

interface LabelProps extends DrawnLandmark {
  colour: string;
  faded: boolean;
  onPoint: (word?: string) => void;
}

function LandmarkLabel(props: LabelProps): ReactNode {
  const { landmark, box, face, when, colour, faded, onPoint } = props;
  const { word } = landmark;
  const href = useHref()({ screen: "word", word });
  const baseline = box.y + face.size * 0.3 - SMALL.size / 2 - 1;
  return (
    <a
      className="map-landmark"
      href={href}
      aria-label={`${word}, close in ${when}`}
      data-faded={faded || undefined}
      style={{ fill: colour }}
      onPointerEnter={() => onPoint(word)}
      onPointerLeave={() => onPoint()}
      onFocus={() => onPoint(word)}
      onBlur={() => onPoint()}
    >
      <rect
        data-unsaved
        fill="transparent"
        x={box.x - box.width / 2 + 2}
        y={box.y - box.height / 2 + 1}
        width={box.width - 4}
        height={box.height - 2}
        rx={4}
      />
      <text x={box.x} y={baseline} style={{ font: fontOf(face) }}>
        {word}
      </text>
      <text x={box.x} y={baseline + SMALL.size + 3} style={{ font: fontOf(SMALL) }}>
        {when}
      </text>
    </a>
  );
}

function Tip({
  landmark,
  box,
  near,
  left,
}: DrawnLandmark & { near: string; left: number }): ReactNode {
  const { periods } = useSubject();
  const best = (a: Landmark["close"][number], b: typeof a): typeof a =>
    b.similarity > a.similarity ? b : a;
  const { period, similarity } = landmark.close.reduce(best);
  return (
    <div role="tooltip" className="map-tip" style={{ left, top: box.y + box.height / 2 + 4 }}>
      Close to “{near}” in {landmark.close.map(({ period }) => periods[period].label).join(", ")}.
      Most alike in {periods[period].label}: {similarity.toFixed(2)}.
      {landmark.few && " It has few uses, so read with care."}
    </div>
  );
}
