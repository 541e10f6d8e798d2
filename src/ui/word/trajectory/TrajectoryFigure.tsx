import { sort } from "d3";
import { useQueryState } from "nuqs";
import type { ReactNode } from "react";
import type { Cell } from "../../../study/api/calls";
import { type Period, spoken } from "../../../study/api/corpus";
import { FEW_USES, restsOnFew, type Trajectory } from "../../../study/api/words";
import type { ChangeQuestion } from "../../../study/services/change";
import { useReport } from "../../changes/use-report";
import { Checkbox } from "../../kit/Choices";
import { periodColour } from "../../kit/colours";
import { Figure } from "../../kit/Figure";
import { formatPercent } from "../../kit/format";
import type { LegendEntry } from "../../kit/Legend";
import { useWidth } from "../../kit/use-width";
import { scopeNote, vectorNote } from "../provenance";
import { adjoin, periodNamed, useSubject } from "../subject";
import { useWordView } from "../word-view";
import { WordPicker } from "../WordPicker";
import { MovementScale } from "./MovementScale";
import { storyOf } from "./story";
import { TimeControl } from "./TimeControl";
import { TrajectoryMap } from "./TrajectoryMap";
import "./trajectory.css";

interface Props {
  trajectory: Trajectory;
  /** What the verdict beside it answers. Where no test can be run, bars stand in for one. */
  question?: ChangeQuestion;
}

export function TrajectoryFigure({ trajectory, question }: Props): ReactNode {
  const { term, source, periods } = useSubject();
  const [view, setView] = useWordView();
  const [wound, wind] = useQueryState("time");
  const [ref, width] = useWidth();
  const { paths, kept } = trajectory;
  const report = useReport(question).value;
  const hasBars = !question && paths.some(({ movement }) => movement);
  const steps = sort(new Set(paths.flatMap(({ stops }) => stops.map(({ period }) => period))));
  const time = periodNamed(periods, wound);
  const ends = paths.flatMap((path) => path.ends);
  const [first, last] = [Math.min(...ends), Math.max(...ends)];
  const smoothable = paths.some(({ stops }) => stops.some(({ x, steady }) => x !== steady.x));
  const steady = view.smooth && smoothable;
  const tested = question && { row: report?.row };
  const { title, remarks } = storyOf(trajectory, periods, { tested, steady });
  const colourOf = (period: number): string => periodColour(period - first, last - first + 1);

  return (
    <Figure
      title={title}
      fileName={`${term.label} trajectory`}
      legend={legendOf(trajectory, periods, colourOf(first), colourOf(last))}
      caption={
        <>
          {remarks.length > 0 && <strong>{remarks.join(" ")} </strong>}
          Words that lie close together were used alike. The line follows{" "}
          {paths.length > 1 ? "each word" : `“${term.label}”`} from period to period
          {steady && ", smoothed"}; under each neighbour is the time when it was closest.
          {time !== undefined &&
            ` Those that were not close in ${spoken(periods[time].label)} are faint.`}{" "}
          This flat map keeps {formatPercent(kept)} of the variation among these words
          {hasBars && "; the bars measure cosine distance in full"}. {vectorNote(term)}
          {scopeNote(source)}
        </>
      }
      csv={() => csvOf(trajectory, periods)}
      controls={
        <>
          {steps.length > 1 && (
            <TimeControl
              {...{ steps, time }}
              onChange={(period) => void wind(period === undefined ? null : periods[period].label)}
            />
          )}
          {smoothable && (
            <Checkbox
              label="Smooth"
              value={view.smooth}
              onChange={(smooth) => void setView({ smooth })}
            />
          )}
          <WordPicker
            label="Add a word to the map"
            source={source}
            words={view.with}
            onChange={(words) =>
              void setView({ with: words.filter((word) => word !== term.label) })
            }
          />
        </>
      }
    >
      <div ref={ref}>
        {width > 0 && (
          <>
            <TrajectoryMap {...{ trajectory, width, steady, time, colourOf }} />
            {hasBars && <MovementScale {...{ paths, width }} />}
          </>
        )}
      </div>
    </Figure>
  );
}

function legendOf(
  { paths, landmarks }: Trajectory,
  periods: Period[],
  early: string,
  late: string,
): LegendEntry[] {
  const anyStop = paths.flatMap(({ stops }) => stops);
  const hasGap = paths.some(({ stops }) =>
    stops.some((stop, at) => at > 0 && !adjoin(periods, stops[at - 1].period, stop.period)),
  );
  const timed = landmarks.some(({ lasting }) => !lasting);
  const entries: (LegendEntry | false)[] = [
    timed && { label: "close early", colour: early, shape: "box" },
    timed && { label: "close late", colour: late, shape: "box" },
    landmarks.some(({ lasting }) => lasting) && {
      label: "close both early and late",
      colour: "var(--ink-faint)",
      shape: "box",
    },
    (anyStop.some(({ count }) => restsOnFew(count)) || landmarks.some(({ few }) => few)) && {
      label: `hollow or italic: under ${FEW_USES} uses`,
      colour: "var(--ink-soft)",
      shape: "ring",
    },
    hasGap && { label: "a gap in the record", colour: "var(--ink-soft)", dash: "2 4" },
  ];
  return entries.filter((entry) => entry !== false);
}

function csvOf({ paths, landmarks }: Trajectory, periods: Period[]): Cell[][] {
  return [
    ["Word", "Role", "Periods", "Uses", "x", "y", "Smoothed x", "Smoothed y"],
    ...paths.flatMap(({ label, stops }) =>
      stops.map(({ period, count, x, y, steady }) => [
        label,
        "path",
        periods[period].label,
        count || null,
        x,
        y,
        steady.x,
        steady.y,
      ]),
    ),
    ...landmarks.map(({ word, path, close, x, y }) => [
      word,
      `neighbour of ${paths[path].label}`,
      close.map(({ period }) => periods[period].label).join(" "),
      null,
      x,
      y,
      null,
      null,
    ]),
  ];
}
