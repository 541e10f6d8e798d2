import { line, max, scaleLinear } from "d3";
import type { ReactNode } from "react";
import { yearLabel } from "../../study/api/corpus";
import { isWithin, type Shift, type YearSpan } from "../../study/api/epochs";
import { useResult } from "../frame/use-result";
import { Await } from "../kit/Await";
import { type Column, DataTable } from "../kit/DataTable";
import { formatFrequency, formatP } from "./figures";
import { TermLink } from "./TermLink";
import { useChoices, useEpochView } from "./use-epochs";

const [WIDTH, HEIGHT] = [72, 24];
/** The terms' column is as wide as its longest word, which would otherwise be broken. */
const [LETTER_REM, MOST_REM] = [0.55, 18];

/** The term through the two epochs, with its mean in each. */
function Curve({
  shift,
  before,
  after,
}: {
  shift: Shift;
  before: YearSpan;
  after: YearSpan;
}): ReactNode {
  const points = shift.series.filter((point) =>
    isWithin(point, { from: before.from, to: after.to }),
  );
  const x = scaleLinear([points[0].time, points[points.length - 1].time], [0, WIDTH]);
  const y = scaleLinear([0, max(points, ({ value }) => value)!], [HEIGHT - 1, 1]);
  const curve = line()(points.map(({ time, value }) => [x(time), y(value)]));
  return (
    <svg width={WIDTH} height={HEIGHT} fill="none" aria-hidden>
      <path d={curve!} stroke="var(--rule-strong)" />
      <path
        d={`M0 ${y(shift.before)}H${x(after.from - 0.5)}V${y(shift.after)}H${WIDTH}`}
        stroke="var(--accent)"
        strokeWidth={1.5}
      />
    </svg>
  );
}

export function TermShifts({ before, after }: { before: YearSpan; after: YearSpan }): ReactNode {
  const { key } = useChoices();
  const [, setView] = useEpochView();
  const result = useResult([key, before, after], ({ epochs }) => epochs.shifts(before, after));
  const { rose = [], fell = [] } = result.value ?? {};
  const words = [...rose, ...fell].flatMap(({ term }) => term.split(" "));
  const longest = Math.max(8, ...words.map(({ length }) => length));
  const columns: Column<Shift>[] = [
    {
      title: "Term",
      width: Math.min(MOST_REM, 1.5 + LETTER_REM * longest),
      value: ({ term }) => term,
      render: ({ term }) => <TermLink term={term} />,
    },
    {
      title: "Curve",
      width: 5.5,
      render: (shift) => (
        <button
          type="button"
          className="epoch-curve"
          aria-label={`All the tests of ${shift.term}`}
          title="All the tests"
          onClick={() =>
            void setView(
              { tab: "tests", term: shift.term, minus: null, spans: null },
              { history: "push" },
            )
          }
        >
          <Curve {...{ shift, before, after }} />
        </button>
      ),
    },
    ...(["before", "after"] as const).map((side) => ({
      title: side === "before" ? "Before" : "After",
      width: 5,
      numeric: true,
      value: (shift: Shift) => shift[side],
      render: (shift: Shift) => formatFrequency(shift[side]),
    })),
    ...(["welch", "runs"] as const).map((test) => ({
      title: test === "welch" ? "Welch p" : "Runs p",
      width: 4.6,
      numeric: true,
      value: (shift: Shift) => shift[test]?.p,
      render: (shift: Shift) => formatP(shift[test]?.p),
    })),
  ];
  return (
    <Await result={result} label="Comparing the epochs">
      {(shifts) => (
        <div className="columns epoch-shifts">
          {(["rose", "fell"] as const).map((way) => (
            <div key={way} className="stack">
              <h3>Terms that {way}</h3>
              <DataTable
                label={`Terms that ${way} in ${yearLabel(after.from)}`}
                columns={columns}
                rows={shifts[way]}
                maxHeight="27rem"
              />
            </div>
          ))}
        </div>
      )}
    </Await>
  );
}
