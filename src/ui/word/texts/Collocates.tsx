import type { ReactNode } from "react";
import { COLLOCATE_WINDOW, type Position } from "../../../study/api/words";
import { Segmented } from "../../kit/Choices";
import { formatCount, formatPercent, plural } from "../../kit/format";
import { ErrorNotice } from "../../kit/Notice";
import { Term } from "../../kit/Term";
import { Waiting } from "../../kit/Waiting";
import { PeriodTable } from "../neighbours/PeriodTable";
import { useSubject } from "../subject";
import { useEachPeriod } from "../use-each-period";
import { useWordView } from "../word-view";

const FEW_MEETINGS = 5;
const POSITION_OPTIONS: { value: Position; label: string }[] = [
  { value: "near", label: `Within ${COLLOCATE_WINDOW} words` },
  { value: "before", label: "Just before" },
  { value: "after", label: "Just after" },
];

export function Collocates(): ReactNode {
  const { term, source, periods, filters } = useSubject();
  const [{ position }, setView] = useWordView();
  const { rows, done, error } = useEachPeriod([position, filters], ({ texts }, period, task) =>
    texts.collocates(source, { query: term.query, period, position }, filters, task),
  );
  const { label: where } = POSITION_OPTIONS.find(({ value }) => value === position)!;
  return (
    <>
      <p className="muted">
        Words that stand by “{term.label}” in the text, ranked by{" "}
        <Term means="Log-Dice weighs how often two words occur together against how often each occurs at all. Its maximum is 14, one less means half as often together, and it does not depend on the size of the period.">
          log-Dice
        </Term>
        . Click one to read the passages that have both.
      </p>
      <Segmented
        label="Position"
        inline
        value={position}
        options={POSITION_OPTIONS}
        onChange={(position) => void setView({ position })}
      />
      <PeriodTable
        label="collocates"
        wordsTitle={where}
        rows={rows.map(({ period, uses, collocates }) => ({
          period,
          uses: uses > 0 ? formatCount(uses) : undefined,
          words:
            collocates.length === 0
              ? uses > 0
                ? "No word stands by it twice"
                : "Not used"
              : collocates.map(({ word, together, logDice }) => ({
                  word,
                  note: together / uses < 0.005 ? "<1%" : formatPercent(together / uses),
                  detail: `log-Dice ${logDice.toFixed(1)}, together ${plural(together, "time")}`,
                  few: together < FEW_MEETINGS,
                  reading: { period, collocate: word },
                })),
        }))}
        legend={
          <>
            <span>The percentage is the share of the uses that have this word by them.</span>
            <span data-few>italics: together under {FEW_MEETINGS} times</span>
          </>
        }
        csv={
          done
            ? () => [
                [
                  "Period",
                  "Uses",
                  "Position",
                  "Collocate",
                  "Log-Dice",
                  "Together",
                  "Collocate's uses",
                ],
                ...rows.flatMap(({ period, uses, collocates }) =>
                  collocates.map(({ word, logDice, together, count }) => [
                    periods[period].label,
                    uses,
                    where,
                    word,
                    Number(logDice.toFixed(3)),
                    together,
                    count,
                  ]),
                ),
              ]
            : undefined
        }
      />
      {!done && <Waiting label="Reading every period" />}
      <ErrorNotice error={error} />
    </>
  );
}
