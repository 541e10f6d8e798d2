import type { ReactNode } from "react";
import type { Period } from "../../study/api/corpus";
import { FEW_USES } from "../../study/api/words";
import type { Film } from "../../study/services/training";
import { MovingMap } from "./MovingMap";
import { NeighbourLists } from "./NeighbourLists";

interface Props {
  film: Film;
  /** The frame to show. */
  at: number;
  periods: Period[];
  /** Whether to mark the neighbours that have just arrived. */
  moving: boolean;
  onPick: (word: string) => void;
}

function captionOf({ word, frames }: Film, at: number): string {
  const frame = frames[at];
  if (!frame) return "The first picture comes after the first iteration.";
  const parted = frame.periods.some((stop) => stop && stop !== "pooled");
  return parted
    ? `Each dot is “${word}” in one period, set among its nearest neighbours there. A neighbour has the colour of the time when it was near. A hollow dot has under ${FEW_USES} uses, and may stray by chance.`
    : `All periods still share one vector for “${word}”. They will part as each gets its own.`;
}

/** One frame of a word's film: the map, and the lists behind it. */
export function Scene({ film, at, periods, moving, onPick }: Props): ReactNode {
  const { word, frames } = film;
  const shown = { word, periods, onPick };
  return (
    <div className="card scene">
      <div>
        <MovingMap key={word} {...shown} picture={frames[at]} />
        <p className="muted small">
          {frames[at] && frames[at].done < 1 && <strong>{frames[at].stage}. </strong>}
          {captionOf(film, at)}
        </p>
      </div>
      <div className="scene-lists">
        {frames[at] && (
          <NeighbourLists
            {...shown}
            picture={frames[at]}
            before={moving ? frames[at - 1] : undefined}
          />
        )}
      </div>
    </div>
  );
}
