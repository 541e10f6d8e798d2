import { type ReactNode, useState } from "react";
import type { Cell } from "../../../study/api/calls";
import { CsvButton } from "../../kit/CsvButton";
import { formatCount } from "../../kit/format";
import { WordLink } from "../../kit/WordLink";
import { type Reading, useSubject } from "../subject";
import "./period-table.css";

export interface ListedWord {
  word: string;
  /** Set small after the word. */
  note?: string;
  /** Shown on hover. */
  detail: string;
  few?: boolean;
  arrives?: boolean;
  departs?: boolean;
  /** What a click opens. */
  reading: Reading;
}

export interface PeriodRow {
  period: number;
  uses?: ReactNode;
  stable?: boolean;
  emphasised?: boolean;
  /** A text says why there are none. */
  words: ListedWord[] | string;
}

interface Props {
  label: string;
  wordsTitle: string;
  rows: PeriodRow[];
  legend: ReactNode;
  /** Absent while rows are still to come. */
  csv?: () => Cell[][];
}

export function PeriodButton({ period }: { period: number }): ReactNode {
  const { periods, read } = useSubject();
  const { label } = periods[period];
  return (
    <button
      type="button"
      className="period-button"
      aria-label={`${label}: read passages`}
      onClick={() => read({ period })}
    >
      {label}
    </button>
  );
}

export function UseCount({ count, few }: { count: number; few: boolean }): ReactNode {
  return (
    <>
      {few && (
        <span className="badge" data-tone="warning">
          few
        </span>
      )}{" "}
      {formatCount(count)}
    </>
  );
}

/** A list of words for each period. Pointing at a word lights it up in all of them. */
export function PeriodTable({ label, wordsTitle, rows, legend, csv }: Props): ReactNode {
  const { term, source, periods, reading } = useSubject();
  const shown = rows.filter(({ period }) => !source.scope || periods[period].documents > 0);
  const [pointed, setPointed] = useState<string>();
  const lit = pointed ?? reading?.beside?.word ?? reading?.collocate;
  const counted = rows.some(({ uses }) => uses !== undefined);
  const written = ({ word, note, few }: ListedWord): string =>
    [word, note].filter(Boolean).join(" ") + (few ? "†" : "");
  const pinned = (): Cell[][] => [
    ["Period", `${wordsTitle} († few uses)`],
    ...shown.map(({ period, words }) => [
      periods[period].label,
      typeof words === "string" ? words : words.map(written).join(", "),
    ]),
  ];
  return (
    <div className="stack period-table">
      <div className="table-frame">
        <table className="table" aria-label={label}>
          <thead>
            <tr>
              <th scope="col">Period</th>
              {counted && (
                <th scope="col" className="numeric">
                  Uses
                </th>
              )}
              <th scope="col">{wordsTitle}</th>
            </tr>
          </thead>
          <tbody>
            {shown.map(({ period, uses, stable, emphasised, words }) => (
              <tr
                key={period}
                data-stable={stable || undefined}
                data-emphasised={emphasised || undefined}
              >
                <th scope="row">
                  <PeriodButton period={period} />
                  {stable && <span className="visually-hidden">, stable into the next period</span>}
                </th>
                {counted && <td className="numeric">{uses}</td>}
                <td>
                  {typeof words === "string" ? (
                    <span className="gap">{words}</span>
                  ) : (
                    <ol>
                      {words.map((listed, rank) => (
                        <Listed
                          key={rank}
                          {...listed}
                          lit={listed.word === lit}
                          onPoint={setPointed}
                        />
                      ))}
                    </ol>
                  )}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <div className="table-foot">
        <div className="row muted small">{legend}</div>
        {csv && (
          <CsvButton
            label={label}
            fileName={`“${term.label}”: ${label}`}
            rows={csv}
            pinned={pinned}
          />
        )}
      </div>
    </div>
  );
}

function Listed(props: ListedWord & { lit: boolean; onPoint: (word?: string) => void }): ReactNode {
  const { word, note, few, arrives, departs, reading, onPoint } = props;
  const subject = useSubject();
  const isOpen = JSON.stringify(reading) === JSON.stringify(subject.reading);
  const remarks = [props.detail, few && "few uses", arrives && "arrives", departs && "departs"];
  return (
    <li>
      <WordLink
        word={word}
        title={remarks.filter(Boolean).join(", ")}
        data-lit={props.lit || undefined}
        data-few={few || undefined}
        data-arrives={arrives || undefined}
        data-departs={departs || undefined}
        onPointerEnter={() => onPoint(word)}
        onPointerLeave={() => onPoint()}
        onFocus={() => onPoint(word)}
        onBlur={() => onPoint()}
        onClick={(event) => {
          // The first click reads the two words side by side; a second follows the link.
          const modified = event.metaKey || event.ctrlKey || event.shiftKey;
          if (isOpen || modified || !subject.hasTexts) return;
          event.preventDefault();
          subject.read(reading);
        }}
      >
        {word}
        {note && <small> {note}</small>}
      </WordLink>
    </li>
  );
}
