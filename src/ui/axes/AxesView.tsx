import type { ReactNode } from "react";
import {
  agrees,
  BAND_MEANS,
  courseSheet,
  describePoles,
  describeProgression,
  droppedSheet,
  type Poles,
} from "../../study/api/axes";
import { OVER_TIME, unknownDocuments } from "../../study/api/changes";
import { spokenP } from "../../study/api/groups";
import type { Model } from "../../study/model";
import type { AxisCourse, AxisReport } from "../../study/services/axis";
import { WordLinks } from "../changes/WordLinks";
import { useResult } from "../frame/use-result";
import { Await } from "../kit/Await";
import { type Column, DataTable } from "../kit/DataTable";
import { Notice } from "../kit/Notice";
import { Section } from "../kit/Page";
import { SeriesFigure } from "../word/curves/SeriesFigure";
import { useSubject } from "../word/subject";
import { PassageQuote } from "../word/texts/PassageQuote";
import { WordPicker } from "../word/WordPicker";
import { useAxisKeys } from "./axis-keys";
import { AxisMap } from "./AxisMap";
import { curveOf, HOLLOW, ordinaryCurve } from "./curves";
import { PolesForm } from "./PolesForm";
import { WordEmotions } from "./WordEmotions";
import "./axes.css";
import { Repeatable } from "../kit/repeatable";
import type { Repeat } from "../../study/api/dossier";
import { PinButton } from "../kit/PinButton";

/** With the word itself and the texts as a whole, that is as many lines as have colours. */
const MOST_OTHERS = 4;

/** A word's place between two poles through time, a map of two such axes, and its emotions. */
export function AxesView({ model }: { model: Model }): ReactNode {
  const ready = useResult([model.id], ({ axes }) => axes.ready(model.id));
  const { hasTexts, term, source } = useSubject();
  if (!hasTexts) return <Notice>Axes need the texts, which a shared study leaves out.</Notice>;
  return (
    <>
      <Await result={ready}>{(axes) => <Axes model={model.id} ready={axes} />}</Await>
      <Repeatable
        value={{
          command: "axis",
          query: term.query,
          scope: source.scope,
          options: { emotions: true },
        }}
      >
        <WordEmotions model={model.id} />
      </Repeatable>
    </>
  );
}

function Axes({ model, ready }: { model: string; ready: (Poles & { name: string })[] }): ReactNode {
  const { key, source, term } = useSubject();
  const [{ low, high, bottom, top, along }, setKeys] = useAxisKeys();
  const first = low && high ? { low, high } : ready.at(0);
  const second = bottom && top ? { low: bottom, high: top } : undefined;
  const others = along.filter((one) => one !== term.query).slice(-MOST_OTHERS);
  const question = { ...source, model, queries: [term.query, ...others] };
  const across = useResult(
    [key, others, first],
    first && (({ axes }, task) => axes.follow({ ...question, ...first }, task)),
  );
  const up = useResult(
    [key, others, second],
    second && (({ axes }, task) => axes.follow({ ...question, ...second }, task)),
  );
  const repeat = (show: string, ...axes: (Poles | undefined)[]): Repeat => ({
    ...{ command: "axis", query: question.queries, scope: source.scope, options: { show } },
    repeated: { axis: axes.flatMap((poles) => (poles ? `${poles.low} -> ${poles.high}` : [])) },
  });
  return (
    <>
      <PolesForm
        key={JSON.stringify(first)}
        label="Axis"
        ready={ready}
        value={first}
        onChange={(poles) => void setKeys({ low: poles?.low ?? null, high: poles?.high ?? null })}
      />
      <WordPicker
        label="Follow another word"
        source={source}
        takesRare
        words={others}
        onChange={(along) => void setKeys({ along })}
      />
      <Await result={across} label="Placing its uses on the axis">
        {(report) => (
          <>
            <Repeatable value={repeat("course", first)}>
              <AxisFigure report={report} />
            </Repeatable>
            <Ends report={report} />
            <Repeatable value={repeat("poles", first)}>
              <DroppedWords report={report} />
            </Repeatable>
            <Section title="A map of two axes">
              <PolesForm
                key={JSON.stringify(second)}
                optional
                label="Second axis"
                ready={ready}
                value={second}
                onChange={(poles) =>
                  void setKeys({ bottom: poles?.low ?? null, top: poles?.high ?? null })
                }
              />
              <Await result={up}>
                {(other) => (
                  <>
                    <Repeatable value={repeat("course", first, second)}>
                      <AxisMap across={report} up={other} />
                    </Repeatable>
                    <Repeatable value={repeat("course", second)}>
                      <Verdicts report={other} />
                    </Repeatable>
                  </>
                )}
              </Await>
            </Section>
          </>
        )}
      </Await>
    </>
  );
}

function AxisFigure({ report }: { report: AxisReport }): ReactNode {
  const { periods } = useSubject();
  const { courses, ends, documentsKnown } = report;
  return (
    <>
      <SeriesFigure
        title={`${courses.map(({ label }) => `“${label}”`).join(", ")} from “${ends[0]}” to “${ends[1]}”`}
        axis={`↑ ${ends[1]}\u2003↓ ${ends[0]}`}
        caption={`Where the words around its uses lie, in standard deviations from the average passage. ${BAND_MEANS} The axis runs ${describePoles(report)}.`}
        hollow={HOLLOW}
        curves={[
          ...courses.map(({ label, course }) => curveOf(label, course)),
          ordinaryCurve(courses[0]),
        ]}
        csv={() =>
          courseSheet(
            "query",
            courses,
            periods.map(({ label }) => label),
          )
        }
      />
      <Verdicts report={report} />
      {!documentsKnown && <p className="muted small">{unknownDocuments(OVER_TIME)}</p>}
    </>
  );
}

function Verdicts({ report }: { report: AxisReport }): ReactNode {
  const { courses, ends, missing } = report;
  return (
    <>
      {courses.map(({ label, verdict: { headline, detail, cautions } }) => (
        <Notice
          key={label}
          title={headline}
          tone={cautions.length > 0 ? "warning" : "info"}
          action={
            <PinButton
              label={headline}
              take={() => ({
                title: `“${label}” between “${ends[0]}” and “${ends[1]}”`,
                content: {
                  kind: "verdict",
                  headline,
                  lines: [detail, ...cautions, `The axis runs ${describePoles(report)}.`],
                },
              })}
            />
          }
        >
          {[detail, ...cautions].join(" ")}
        </Notice>
      ))}
      {missing.length > 0 && (
        <p className="muted small">Left out, for want of a vector: {missing.join(", ")}.</p>
      )}
    </>
  );
}

function Ends({ report: { ends, nearest, courses } }: { report: AxisReport }): ReactNode {
  const [{ label, passages }] = courses;
  return (
    <Section
      title="At each end"
      lead={`The passages of “${label}” that lie furthest out. Read them, and the words nearest each end, to see what the axis measures in these texts.`}
    >
      <div className="columns">
        {ends.map((end, at) => (
          <div key={at} className="card stack">
            <h3>Towards “{end}”</h3>
            <p>
              <span className="muted small">Nearest words</span> <WordLinks words={nearest[at]} />
            </p>
            {passages[at].map((passage) => (
              <PassageQuote key={passage.id} passage={passage} />
            ))}
            {passages[at].length === 0 && <p className="muted">No passage lies on this side.</p>}
          </div>
        ))}
      </div>
    </Section>
  );
}

function DroppedWords({ report: { courses, ends } }: { report: AxisReport }): ReactNode {
  const labels = useSubject().periods.map(({ label }) => label);
  if (courses[0].dropped.length === 0) return null;
  const said = (one: AxisCourse["dropped"][0]): string => {
    const size = one.swing ?? one.trend;
    const figures = size ? ` (${size.change.toFixed(2)}, ${spokenP(size.p)})` : "";
    return describeProgression(one, ends, labels) + figures;
  };
  const columnOf = (course: AxisCourse): Column<number> => ({
    title: course.label,
    value: (at) => said(course.dropped[at]),
    sortBy: (at) => course.dropped[at].trend?.change,
    render(at) {
      const one = course.dropped[at];
      return agrees(course, one) ? said(one) : <strong>{said(one)}</strong>;
    },
  });
  return (
    <Section
      title="Dropping one pole word"
      lead="The same question, without each word in turn. Other answers are in bold."
    >
      <DataTable
        label={`The axis from “${ends[0]}” to “${ends[1]}”, without each pole word`}
        columns={[
          { title: "Without", width: 10, value: (at) => courses[0].dropped[at].word },
          ...courses.map(columnOf),
        ]}
        rows={[...courses[0].dropped.keys()]}
        csv={() => droppedSheet(courses)}
        maxHeight="16rem"
      />
    </Section>
  );
}
