import { line } from "d3";
import type { ReactNode } from "react";
import type { Point } from "../../../study/api/words";
import { restsOnFew } from "../../../study/api/words";
import { seriesStyle } from "../../kit/colours";
import { plural } from "../../kit/format";
import { adjoin, useSubject } from "../subject";
import { type DrawnPath, type DrawnStop, STOP_FACE } from "./map-layout";
import { fontOf } from "./type";

const SHORTEST_ARROWED_LEG = 36;

const through = line<Point>(
  ({ x }) => x,
  ({ y }) => y,
).digits(1);

/** The series' hues, beginning with those least like the ones that stand for time. */
export function pathColour(series: number): string {
  return seriesStyle([0, 3, 5, 2, 4, 1][series % 6]).colour;
}

interface Props {
  path: DrawnPath;
  /** Its place among several paths, each of which has one colour. Alone, it is coloured by time. */
  series?: number;
  time?: number;
  colourOf: (period: number) => string;
  onPoint: (period?: number) => void;
}

/** One term's path, with a stop for each period. */
export function PathMarks({ path, series, time, colourOf, onPoint }: Props): ReactNode {
  const { periods, read } = useSubject();
  const { stops, legs } = path;
  const colour = (period: number): string =>
    series === undefined ? colourOf(period) : pathColour(series);
  const isAhead = (period: number): true | undefined =>
    (time !== undefined && period > time) || undefined;
  const present = stops.find(({ period }) => period === time);

  function open(period: number): void {
    read({ period, beside: series ? { word: path.label, period } : undefined });
  }

  return (
    <g className="map-path">
      {legs.map((leg, index) => {
        const [from, to] = [stops[index].period, stops[index + 1].period];
        return (
          <g key={index} stroke={colour((from + to) / 2)} data-faded={isAhead(to)}>
            <path
              d={through(leg)!}
              strokeDasharray={adjoin(periods, from, to) ? undefined : "2 6"}
            />
            <Arrow leg={leg} />
          </g>
        );
      })}
      {present && (
        <circle
          className="map-present"
          r={14}
          fill={colour(present.period)}
          style={{ transform: `translate(${present.x}px, ${present.y}px)` }}
        />
      )}
      {stops.map((stop) => {
        const { period, count, x, y, radius } = stop;
        const uses = count > 0 ? `, ${plural(count, "use")}` : "";
        return (
          <g
            key={period}
            className="map-stop"
            role="button"
            tabIndex={0}
            fill={colour(period)}
            data-faded={isAhead(period)}
            onClick={() => open(period)}
            onKeyDown={(event) => {
              if (event.key !== "Enter" && event.key !== " ") return;
              event.preventDefault();
              open(period);
            }}
            onPointerEnter={() => onPoint(period)}
            onPointerLeave={() => onPoint()}
            onFocus={() => onPoint(period)}
            onBlur={() => onPoint()}
          >
            <title>{`${path.label} in ${periods[period].label}${uses}: read passages`}</title>
            <circle
              cx={x}
              cy={y}
              r={radius}
              {...(restsOnFew(count) && { fill: "var(--surface)", stroke: colour(period) })}
            />
            <StopLabel {...{ path, stop }} />
          </g>
        );
      })}
    </g>
  );
}

function Arrow({ leg }: { leg: Point[] }): ReactNode {
  const middle = leg.length >> 1;
  const [start, end, from, to] = [leg[0], leg.at(-1)!, leg[middle - 1], leg[middle]];
  if (Math.hypot(end.x - start.x, end.y - start.y) < SHORTEST_ARROWED_LEG) return null;
  const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  return <path d="M-4-5L3 0-4 5" transform={`translate(${to.x} ${to.y}) rotate(${degrees})`} />;
}

function StopLabel({ path, stop }: { path: DrawnPath; stop: DrawnStop }): ReactNode {
  const { periods } = useSubject();
  const { label, isEnd } = stop;
  if (!label) return null;
  const bottom = label.y + label.height / 2;
  // The label's nearest edge, for a line to it where it had to stand off.
  const edge = {
    x: Math.min(label.x + label.width / 2, Math.max(label.x - label.width / 2, stop.x)),
    y: Math.min(bottom, Math.max(label.y - label.height / 2, stop.y)),
  };
  const standsOff = Math.hypot(edge.x - stop.x, edge.y - stop.y) > stop.radius + 8;
  return (
    <>
      {standsOff && <line className="map-leader" x1={stop.x} y1={stop.y} x2={edge.x} y2={edge.y} />}
      {isEnd && (
        <text x={label.x} y={bottom - 21} style={{ font: fontOf(path.face) }}>
          {path.label}
        </text>
      )}
      <text x={label.x} y={bottom - 3} style={{ font: fontOf(STOP_FACE) }}>
        {periods[stop.period].label}
      </text>
    </>
  );
}
