import { ascending, sort } from "d3";
import type { CSSProperties, ReactNode } from "react";
import type { Period } from "../../study/api/corpus";
import type { Picture } from "../../study/api/training";
import type { Point } from "../../study/api/words";
import { periodColour } from "../kit/colours";
import { useWidth } from "../kit/use-width";
import { STOP_FACE } from "../word/trajectory/map-layout";
import { type Face, fontOf, useMeasure } from "../word/trajectory/type";
import { layOutPicture, POOLED_FACE, WORD_FACE } from "./moving-layout";

const HEIGHT = 400;

/** As a style, so that the browser glides from one picture to the next. */
const at = ({ x, y }: Point): CSSProperties => ({
  transform: `translate(${x.toFixed(1)}px, ${y.toFixed(1)}px)`,
});

function Label(props: { face: Face; offset?: Point; children: string }): ReactNode {
  return (
    <text {...props.offset} dy="0.33em" textAnchor="middle" style={{ font: fontOf(props.face) }}>
      {props.children}
    </text>
  );
}

interface Props {
  word: string;
  periods: Period[];
  /** Absent before the first. */
  picture?: Picture;
  /** The lists beside the map do the same for a keyboard. */
  onPick: (word: string) => void;
}

export function MovingMap({ word, periods, picture, onPick }: Props): ReactNode {
  const [ref, width] = useWidth();
  const measure = useMeasure();
  const size = { width, height: HEIGHT };
  const layout = picture && width > 0 && layOutPicture(picture, { word, periods }, size, measure);
  const { pooled, stops = [], words = [] } = layout || {};
  const colour = (period?: number): string =>
    period === undefined ? "var(--ink-soft)" : periodColour(period, periods.length);
  const from = (mark: Point, label: Point): Point => ({ x: label.x - mark.x, y: label.y - mark.y });

  return (
    <div ref={ref}>
      <svg className="moving-map" {...size} role="img" aria-label={`Map of “${word}”`}>
        {stops.slice(1).map((to, index) => {
          const start = stops[index];
          const path = `M${start.x.toFixed(1)} ${start.y.toFixed(1)}L${to.x.toFixed(1)} ${to.y.toFixed(1)}`;
          return (
            <path
              key={to.period}
              d={path}
              stroke={colour(to.period - 0.5)}
              strokeWidth={1.8}
              strokeOpacity={0.55}
              strokeDasharray={to.pooled || to.period > start.period + 1 ? "2 5" : undefined}
            />
          );
        })}
        {/* In a fixed order: an element that changes its place in the page jumps instead of gliding. */}
        {sort(words, (a, b) => ascending(a.word, b.word)).map((landmark) => (
          <g
            key={landmark.word}
            data-word
            style={at(landmark)}
            fill={colour(landmark.period)}
            onClick={() => onPick(landmark.word)}
          >
            <Label face={WORD_FACE}>{landmark.word}</Label>
          </g>
        ))}
        {stops.map((stop) => (
          <g key={stop.period} style={at(stop)} fill={colour(stop.period)}>
            <circle
              r={stop.radius}
              {...(stop.few && {
                fill: "var(--surface)",
                stroke: colour(stop.period),
                strokeWidth: 1.5,
              })}
            />
            {stop.label && (
              <Label face={STOP_FACE} offset={from(stop, stop.label)}>
                {periods[stop.period].label}
              </Label>
            )}
          </g>
        ))}
        {pooled && (
          <g style={at(pooled)} fill="var(--ink)">
            <circle r={pooled.radius} />
            {pooled.label && (
              <Label face={POOLED_FACE} offset={from(pooled, pooled.label)}>
                {word}
              </Label>
            )}
          </g>
        )}
      </svg>
    </div>
  );
}
