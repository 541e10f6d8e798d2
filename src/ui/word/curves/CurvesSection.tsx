import type { ReactNode } from "react";
import { spoken } from "../../../study/api/corpus";
import {
  endsOf,
  type Overview,
  type Path,
  restsOnFew,
  type SimilarityPoint,
} from "../../../study/api/words";
import type { Model } from "../../../study/model";
import { useResult } from "../../frame/use-result";
import { Await } from "../../kit/Await";
import { Checkbox, Segmented } from "../../kit/Choices";
import { ErrorNotice } from "../../kit/Notice";
import { Section } from "../../kit/Page";
import { useSubject } from "../subject";
import { useWordView } from "../word-view";
import { WordPicker } from "../WordPicker";
import type { Curve } from "./CurvePlot";
import { FrequencyCurve } from "./FrequencyCurve";
import { TimeChart } from "./TimeChart";

interface CurveProps {
  model: Model;
  boundaries?: number[];
}

function pointsOf(points: SimilarityPoint[]): Curve["points"] {
  return points.map(({ period, similarity, count }) => ({
    period,
    value: similarity,
    few: restsOnFew(count),
  }));
}

export function CurvesSection({
  model,
  overview,
}: {
  model: Model;
  overview: Overview;
}): ReactNode {
  const [view, setView] = useWordView();
  const epochs = useResult(
    [],
    view.epochs ? (services) => services.epochs.boundaries() : undefined,
  );
  const boundaries = epochs.value?.map(({ year }) => year);
  const path = overview.trajectory?.paths[0];
  return (
    <Section
      title="Curves"
      actions={
        model.training && (
          <Checkbox
            label="Show epoch boundaries"
            hint={boundaries?.length === 0 && "The timeline has none."}
            value={view.epochs}
            onChange={(epochs) => void setView({ epochs })}
          />
        )
      }
    >
      <ErrorNotice error={epochs.error} />
      <div className="columns word-curves">
        <FrequencyCurve boundaries={boundaries} />
        {path && path.stops.length > 1 && <OwnSimilarity {...{ model, path, boundaries }} />}
      </div>
      <SimilarityToWords {...{ model, overview, boundaries }} />
    </Section>
  );
}

function OwnSimilarity({ model, path, boundaries }: CurveProps & { path: Path }): ReactNode {
  const { key, source, term, periods } = useSubject();
  // The band is of trained vectors in all the texts.
  const hasBand = model.training && term.kind === "word" && !source.scope;
  const [view, setView] = useWordView();
  const from = path.ends[view.reference === "first" ? 0 : 1];
  const curve = useResult([key, from], async ({ words }) => ({
    from,
    points: await words.selfSimilarity({ ...source, model: model.id }, term.query, from),
  }));
  const { value: ranges } = useResult(
    [key, from],
    hasBand ? ({ changes }) => changes.chanceBand(model.id, term.label, from) : undefined,
  );

  return (
    <Await result={curve} keep>
      {(shown) => (
        <TimeChart
          title={`Similarity to “${term.label}” of ${spoken(periods[shown.from].label)}`}
          caption="Cosine similarity: 1 is used just alike, 0 is unrelated. Chance alone keeps it under 1."
          axis="similarity"
          top={1}
          curves={[{ label: term.label, points: pointsOf(shown.points) }]}
          band={ranges?.some(Boolean) && shown.from === from ? ranges : undefined}
          boundaries={boundaries}
          controls={
            <Segmented
              label="Compared with"
              inline
              value={view.reference}
              options={(["first", "last"] as const).map((value, end) => ({
                value,
                label: periods[path.ends[end]].label,
              }))}
              onChange={(reference) => void setView({ reference })}
            />
          }
        />
      )}
    </Await>
  );
}

/** Until the user names words, one early and one late neighbour show what the chart is for. */
function suggestedWords({ rows }: Overview): string[] {
  const present = rows.flatMap(({ count = 0, neighbours }) =>
    neighbours.length > 0 ? [{ count, neighbours }] : [],
  );
  if (present.length === 0) return [];
  const nearest = endsOf(present).map(
    ({ neighbours }) => neighbours.find(({ count }) => !restsOnFew(count)) ?? neighbours[0],
  );
  return [...new Set(nearest.map(({ word }) => word))];
}

function SimilarityToWords(props: CurveProps & { overview: Overview }): ReactNode {
  const { model, overview, boundaries } = props;
  const { key, source, term } = useSubject();
  const [view, setView] = useWordView();
  // An empty word in the address stands for a list that the user has emptied.
  const named = view.compare.length > 0 ? view.compare.filter(Boolean) : suggestedWords(overview);
  const result = useResult([key, named], async ({ words }, task) =>
    (await words.similarities({ ...source, model: model.id }, term.query, named, task)).map(
      (points, at) => ({
        label: named[at],
        beside: named[at],
        points: pointsOf(points),
      }),
    ),
  );
  return (
    <Await result={result} keep>
      {(curves) => (
        <TimeChart
          title={`Similarity of “${term.label}” to other words`}
          caption="Cosine similarity within each period. A gap is a period in which either word has too few uses, or none."
          axis="similarity"
          top={1}
          {...{ curves, boundaries }}
          controls={
            <WordPicker
              label="Compare with a word"
              source={source}
              words={named}
              onChange={(words) => void setView({ compare: words.length > 0 ? words : [""] })}
            />
          }
        />
      )}
    </Await>
  );
}
