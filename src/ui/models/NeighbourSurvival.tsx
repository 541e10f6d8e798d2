import { Shuffle } from "lucide-react";
import { type CSSProperties, type ReactNode, useState } from "react";
import type { Cell } from "../../study/api/calls";
import { FIRM } from "../../study/api/changes";
import {
  LEAST_DOCUMENTS,
  type PeriodSurvival,
  RESAMPLES,
  STRETCH_WORDS,
  type Survivor,
} from "../../study/api/models";
import { isSeeded, methodOf, METHODS } from "../../study/api/training";
import type { Model } from "../../study/model";
import { useManifest } from "../frame/study-context";
import { useResult } from "../frame/use-result";
import { Await } from "../kit/Await";
import { Button } from "../kit/Button";
import { CsvButton } from "../kit/CsvButton";
import { formatCount, formatPercent, plural } from "../kit/format";
import { Section } from "../kit/Page";
import { WordLink } from "../kit/WordLink";
import "./models.css";

function whyNot({ training }: Model, hasTexts: boolean): string | undefined {
  if (!training) return "This needs the texts, and imported vectors come without them.";
  if (!hasTexts) return "This needs the texts, which a shared study leaves out.";
  if (methodOf(training.settings).pooledStart) return undefined;
  const able = Object.values(METHODS).filter(({ pooledStart }) => pooledStart);
  return `One word can be refitted alone only in a model of the methods ${able.map(({ label }) => `“${label}”`).join(" or ")}.${isSeeded(training.settings) ? " For this one, train again with another seed and compare." : ""}`;
}

/** On request, how often each of a word's neighbours survives resampling of the documents. */
export function NeighbourSurvival({ model, word }: { model: Model; word: string }): ReactNode {
  const obstacle = whyNot(model, useManifest().hasTexts);
  const [asked, setAsked] = useState<string>();
  const result = useResult(
    [model.id, word],
    asked === word
      ? ({ comparison }, task) => comparison.survival(model.id, word, task)
      : undefined,
  );
  return (
    <Section
      title="Would other texts give these neighbours?"
      lead={
        obstacle ??
        `In a small corpus a few documents can decide a word’s neighbours. This draws each period’s documents afresh ${RESAMPLES} times, refits the word, and counts how often each neighbour stays among the ten nearest.`
      }
    >
      {!obstacle && (
        <Button icon={Shuffle} isPending={asked === word} onPress={() => setAsked(word)}>
          Resample the documents
        </Button>
      )}
      <Await result={result} label="Resampling">
        {(rows) => <SurvivalTable rows={rows} word={word} />}
      </Await>
    </Section>
  );
}

function SurvivalTable({ rows, word }: { rows: PeriodSurvival[]; word: string }): ReactNode {
  const csv = (): Cell[][] => [
    ["period", "neighbour", "rank in the model", "share of resamples", "unit resampled"],
    ...rows.flatMap(({ label, unit, neighbours, newcomers }) =>
      [...neighbours, ...newcomers].map(({ word, share }, rank) => [
        label,
        word,
        rank < neighbours.length ? rank + 1 : "",
        share,
        unit,
      ]),
    ),
  ];
  return (
    <>
      <div
        className="table-frame neighbour-frame"
        role="group"
        aria-label="Survival of neighbours"
        tabIndex={0}
      >
        <table className="table">
          <thead>
            <tr>
              <th scope="col">Period</th>
              <th scope="col">Neighbours, and the share of resamples that keep them</th>
            </tr>
          </thead>
          <tbody>
            {rows.map(({ label, unit, sources, neighbours, newcomers }) => (
              <tr key={label}>
                <th scope="row">
                  {label}
                  <span className="muted small">
                    from{" "}
                    {unit === "document"
                      ? plural(sources, unit)
                      : plural(sources, unit, "stretches")}
                  </span>
                </th>
                <td>
                  <ul className="survivors">
                    {neighbours.map((survivor) => (
                      <Share key={survivor.word} {...survivor} />
                    ))}
                  </ul>
                  {newcomers.length > 0 && (
                    <p className="muted small">
                      Often there in their place:{" "}
                      {newcomers.map(({ word, share }, index) => (
                        <span key={word}>
                          {index > 0 && ", "}
                          <WordLink word={word} /> {formatPercent(share)}
                        </span>
                      ))}
                    </p>
                  )}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <div className="heading">
        <p className="muted small">
          Those in bold stay at least {formatPercent(FIRM)} of the time. Only “{word}” is refitted,
          with no ties to other periods. All other words keep their vectors, so whole new models
          would vary more.
          {rows.some(({ unit }) => unit === "stretch") &&
            ` Where a period has fewer than ${LEAST_DOCUMENTS} documents, stretches of ${formatCount(STRETCH_WORDS)} words are drawn instead, which is a milder test.`}
        </p>
        <CsvButton label="the survival of neighbours" fileName={`${word} resampled`} rows={csv} />
      </div>
    </>
  );
}

function Share({ word, share }: Survivor): ReactNode {
  return (
    <li
      data-firm={share >= FIRM || undefined}
      style={{ "--share": formatPercent(share) } as CSSProperties}
    >
      <WordLink word={word} /> <span className="muted small">{formatPercent(share)}</span>
    </li>
  );
}
