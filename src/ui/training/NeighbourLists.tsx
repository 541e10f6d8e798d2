import type { ReactNode } from "react";
import type { Period } from "../../study/api/corpus";
import type { Picture, Stop } from "../../study/api/training";
import { periodColour } from "../kit/colours";
import { plural } from "../kit/format";
import { FollowButton } from "./FollowButton";
import { pooledLabel } from "./moving-layout";

/** With more rows than this they are cut short, so that all periods show at once. */
const ROOMY_ROWS = 5;
const LINES = 18;
const IN_A_LINE = 4;

interface Props {
  word: string;
  periods: Period[];
  picture: Picture;
  /** Neighbours that it lacked are marked. */
  before?: Picture;
  onPick: (word: string) => void;
}

export function NeighbourLists({ word, periods, picture, before, onPick }: Props): ReactNode {
  const rows = picture.periods.filter(Boolean).length;
  const dense = rows > ROOMY_ROWS && picture.periods.some((stop) => stop && stop !== "pooled");
  const shown = dense ? IN_A_LINE * Math.max(1, Math.floor(LINES / rows)) : undefined;
  const row = (label: string, colour: string, stop: Stop, earlier?: Stop | null): ReactNode => (
    <div key={label}>
      <dt>
        <strong style={{ color: colour }}>{label}</strong>
        <span>{plural(stop.count, "use")}</span>
      </dt>
      <dd>
        {stop.neighbours.slice(0, shown).map((neighbour) => (
          <FollowButton
            key={neighbour}
            word={neighbour}
            marked={earlier?.neighbours.includes(neighbour) === false}
            onFollow={onPick}
          />
        ))}
      </dd>
    </div>
  );
  return (
    <dl
      className="period-words"
      data-dense={dense || undefined}
      aria-label={`Neighbours of ${word}`}
    >
      {picture.periods.map((stop, period) => {
        if (!stop || stop === "pooled") return null;
        const earlier = before?.periods[period];
        const colour = periodColour(period, periods.length);
        return row(
          periods[period].label,
          colour,
          stop,
          earlier === "pooled" ? before!.pooled : earlier,
        );
      })}
      {picture.pooled && row(pooledLabel(picture), "var(--ink)", picture.pooled, before?.pooled)}
    </dl>
  );
}
