import { useQueryState } from "nuqs";
import type { ReactNode } from "react";
import type { Cell } from "../../study/api/calls";
import type { ComparedPeriods, ComparedSide } from "../../study/api/models";
import type { Model } from "../../study/model";
import { useManifest } from "../frame/study-context";
import { useResult } from "../frame/use-result";
import { useHref } from "../frame/view";
import { Await } from "../kit/Await";
import { Select } from "../kit/Choices";
import { CsvButton } from "../kit/CsvButton";
import { formatPercent, plural } from "../kit/format";
import { Section } from "../kit/Page";
import { WordLink } from "../kit/WordLink";
import "./models.css";

const TITLE = "Does another model agree?";

/** A word's neighbours in this model and in another of the study's, side by side. */
export function ModelComparison({ model, word }: { model: Model; word: string }): ReactNode {
  const others = useManifest().models.filter(({ id, ready }) => ready && id !== model.id);
  const href = useHref();
  const [against, setAgainst] = useQueryState("against");
  const other = others.find(({ id }) => id === against) ?? others.at(-1);
  const result = useResult(
    [model.id, other?.id, word],
    other && (({ comparison }) => comparison.neighbours(model.id, other.id, word)),
  );
  if (!other)
    return (
      <Section title={TITLE}>
        <p className="muted">
          This study has one model.{" "}
          <a href={href({ screen: "models" })}>Add one with another method or seed</a>, and their
          neighbours are set side by side here.
        </p>
      </Section>
    );
  return (
    <Section
      title={TITLE}
      lead="Neighbours that both models give are marked. A finding that rests on them holds in either model."
    >
      <div className="toolbar">
        <Select
          label="Compare with"
          value={other.id}
          options={others.map(({ id, name }) => ({ value: id, label: name }))}
          onChange={(id) => void setAgainst(id)}
        />
      </div>
      <Await result={result} label="Comparing">
        {(rows) => <SideBySide rows={rows} models={[model, other]} word={word} />}
      </Await>
    </Section>
  );
}

function SideBySide(props: { rows: ComparedPeriods[]; models: Model[]; word: string }): ReactNode {
  const { rows, models, word } = props;
  const compared = rows.filter(({ possible }) => possible > 0);
  const total = (part: "agreed" | "possible"): number =>
    compared.reduce((sum, row) => sum + row[part], 0);
  const csv = (): Cell[][] => [
    ["periods", "model", "rank", "neighbour", "similarity", "in both"],
    ...rows.flatMap(({ label, sides }) =>
      sides.flatMap((side, index) =>
        (side?.neighbours ?? []).map(({ word, similarity, agreed }, rank) => [
          label,
          models[index].name,
          rank + 1,
          word,
          similarity,
          agreed ? "yes" : "no",
        ]),
      ),
    ),
  ];
  return (
    <>
      <div
        className="table-frame neighbour-frame"
        role="group"
        aria-label="Two models side by side"
        tabIndex={0}
      >
        <table className="table side-by-side">
          <thead>
            <tr>
              <th scope="col">Period</th>
              {models.map(({ id, name }) => (
                <th key={id} scope="col">
                  {name}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map(({ label, sides, agreed, possible }) => (
              <tr key={label}>
                <th scope="row">
                  {label}
                  {possible > 0 && (
                    <span className="muted small">{`${agreed} of ${possible} agree`}</span>
                  )}
                </th>
                {sides.map((side, index) => (
                  <td key={index}>
                    <Side side={side} model={models[index]} />
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <div className="heading">
        <p className="muted small">
          {compared.length > 0
            ? `They agree on ${formatPercent(total("agreed") / total("possible"))} of the neighbours, in ${plural(compared.length, "period")} where both have “${word}”.`
            : `There is no period in which both models have “${word}”.`}
        </p>
        <CsvButton
          label="the two models' neighbours"
          fileName={`${word} in two models`}
          rows={csv}
        />
      </div>
    </>
  );
}

function Side({ side, model }: { side?: ComparedSide; model: Model }): ReactNode {
  if (!side?.neighbours.length)
    return <span className="muted small">{side ? "no vector" : "no such period"}</span>;
  return (
    <div className="neighbour-run">
      {side.neighbours.map(({ word, agreed }) => (
        <WordLink
          key={word}
          word={word}
          to={{ model: model.id }}
          aria-description={agreed ? "in both models" : undefined}
        >
          {agreed ? <mark>{word}</mark> : word}
        </WordLink>
      ))}
    </div>
  );
}
