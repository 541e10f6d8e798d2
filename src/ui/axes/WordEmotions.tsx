import type { ReactNode } from "react";
import { BAND_MEANS, courseSheet, describeEmotionDrift, type Followed } from "../../study/api/axes";
import { spokenP } from "../../study/api/groups";
import { useResult } from "../frame/use-result";
import { Await } from "../kit/Await";
import { Select } from "../kit/Choices";
import { type Column, DataTable } from "../kit/DataTable";
import { Section } from "../kit/Page";
import { SeriesFigure } from "../word/curves/SeriesFigure";
import { useSubject } from "../word/subject";
import { useAxisKeys } from "./axis-keys";
import { curveOf, HOLLOW, ordinaryCurve } from "./curves";

const COLUMNS: Column<Followed>[] = [
  { title: "Emotion", value: ({ label }) => label },
  {
    title: "Points above the texts as a whole",
    numeric: true,
    value: ({ lead }) => lead,
    render: ({ lead }) => lead?.toFixed(2),
  },
  {
    title: "Trend, against theirs",
    value: ({ trend }) => trend?.change,
    render: ({ drift, trend }) =>
      describeEmotionDrift(drift) + (trend ? `, ${spokenP(trend.p)}` : ""),
  },
];

/** The lexicon's emotions among the words around a word's uses, through time. */
export function WordEmotions({ model }: { model: string }): ReactNode {
  const { key, source, term, periods } = useSubject();
  const [{ emotion }, setKeys] = useAxisKeys();
  const result = useResult([key], ({ axes }, task) =>
    axes.emotions({ ...source, model, query: term.query }, task),
  );
  const labels = periods.map(({ label }) => label);
  return (
    <Section
      title="Emotions"
      lead={`Which feelings the words around “${term.label}” speak of. Each p allows for trying ten. Load another lexicon on the Epochs screen.`}
    >
      <Await result={result} label="Counting the words around it">
        {({ lexicon, emotions }) => {
          const [strongest] = emotions.toSorted((a, b) => (b.lead ?? 0) - (a.lead ?? 0));
          const shown = emotions.find(({ label }) => label === emotion) ?? strongest;
          const csv = () => courseSheet("emotion", emotions, labels);
          return (
            <div className="columns">
              <SeriesFigure
                title={`Words of ${shown.label} around “${term.label}”`}
                axis="% of the words within ten"
                caption={`${BAND_MEANS} The lexicon is: ${lexicon}.`}
                hollow={HOLLOW}
                controls={
                  <Select
                    inline
                    label="Emotion"
                    options={emotions.map(({ label }) => ({ value: label, label }))}
                    value={shown.label}
                    onChange={(emotion) => void setKeys({ emotion })}
                  />
                }
                curves={[curveOf(term.label, shown.course), ordinaryCurve(shown)]}
                csv={() => courseSheet("emotion", [shown], labels)}
              />
              <DataTable
                label={`Emotions around “${term.label}”`}
                columns={COLUMNS}
                rows={emotions}
                csv={csv}
              />
            </div>
          );
        }}
      </Await>
    </Section>
  );
}
