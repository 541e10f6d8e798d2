import { type ReactNode, useState } from "react";
import {
  type Observation,
  spanLabel,
  type Timeline,
  type YearSpan,
} from "../../../study/api/epochs";
import type { SeriesQuery } from "../../../study/services/epoch";
import { useResult } from "../../frame/use-result";
import { Await } from "../../kit/Await";
import { Button } from "../../kit/Button";
import { Segmented } from "../../kit/Choices";
import { seriesStyle } from "../../kit/colours";
import { Figure } from "../../kit/Figure";
import { NumberField } from "../../kit/NumberField";
import { TextField } from "../../kit/TextField";
import { useWidth } from "../../kit/use-width";
import { useChosenBoundary } from "../Boundaries";
import { useChoices, useEpochView } from "../use-epochs";
import { SeriesChart } from "./SeriesChart";
import { TestTables } from "./TestTables";

const SPANS = [
  { value: 0, label: "First span" },
  { value: 1, label: "Second span" },
];

/** The epochs on either side of the chosen boundary, or else the timeline's halves. */
function useStartingSpans(timeline: Timeline): YearSpan[] {
  const { epochs, dates } = timeline;
  const index = useChosenBoundary(timeline);
  if (index >= 0) return epochs.slice(index, index + 2).map(({ from, to }) => ({ from, to }));
  const middle = dates[Math.floor(dates.length / 2)].from;
  return [
    { from: epochs[0].from, to: Math.max(epochs[0].from, middle - 1) },
    { from: middle, to: epochs[0].to },
  ];
}

function QueryForm({ query }: { query: SeriesQuery }): ReactNode {
  const [, setView] = useEpochView();
  const [term, setTerm] = useState(query.term);
  const [minus, setMinus] = useState(query.minus ?? "");
  return (
    <form
      className="toolbar"
      onSubmit={(event) => {
        event.preventDefault();
        void setView({ term: term.trim(), minus: minus.trim() || null });
      }}
    >
      <TextField
        label="Word or phrase"
        placeholder="civil war, nation*, @concept"
        value={term}
        onChange={setTerm}
      />
      <TextField label="Minus (optional)" value={minus} onChange={setMinus} />
      <Button type="submit" isDisabled={!term.trim()}>
        Test
      </Button>
    </form>
  );
}

interface FigureProps {
  name: string;
  series: Observation[];
  timeline: Timeline;
  spans: YearSpan[];
  onSpans: (spans: YearSpan[]) => void;
}

function SeriesFigure({ name, series, timeline, spans, onSpans }: FigureProps): ReactNode {
  const { ngrams } = useChoices().choices;
  const [ref, width] = useWidth();
  const [next, setNext] = useState(0);
  const span = spans[next];
  const set = (changed: YearSpan): void => onSpans(spans.with(next, changed));
  return (
    <Figure
      title={name}
      legend={spans.map((span, i) => ({
        label: spanLabel(span),
        colour: seriesStyle(i).colour,
        shape: "dot",
      }))}
      caption={`As a percentage of ${ngrams ? "all words printed" : "the content words"}. Each dot is ${timeline.coarse ? "a part of one date’s text" : "a year"}, and is smaller where there is little text. Upright lines are the epochs’ boundaries.`}
      csv={() => [
        ["from", "to", "time", "percent", "weight"],
        ...series.map((p) => [p.from, p.to, p.time, p.value, p.weight]),
      ]}
      controls={
        <>
          <Segmented
            label="Drag across the chart to set the"
            options={SPANS}
            value={next}
            onChange={setNext}
          />
          <NumberField
            label="Span from"
            years
            value={span.from}
            onChange={(from) => set({ from, to: Math.max(from, span.to) })}
          />
          <NumberField
            label="Span to"
            years
            value={span.to}
            onChange={(to) => set({ from: Math.min(to, span.from), to })}
          />
        </>
      }
    >
      <div ref={ref}>
        {width > 0 && (
          <SeriesChart
            {...{ series, spans, width }}
            label={`The frequency of ${name} through time`}
            boundaries={timeline.boundaries}
            onBrush={(brushed) => {
              set(brushed);
              setNext(1 - next);
            }}
          />
        )}
      </div>
    </Figure>
  );
}

export function TermTests({ timeline }: { timeline: Timeline }): ReactNode {
  const { key } = useChoices();
  const [view, setView] = useEpochView();
  const starting = useStartingSpans(timeline);
  const spans = view.spans?.length === 2 ? view.spans : starting;
  const newest = timeline.epochs[useChosenBoundary(timeline) + 1].terms[0];
  const query = {
    term: view.term || (newest ?? timeline.terms[0]),
    minus: view.minus ?? undefined,
  };
  const name = query.minus ? `“${query.term}” minus “${query.minus}”` : `“${query.term}”`;
  const result = useResult([key, query], ({ epochs }, task) => epochs.series(query, task));
  return (
    <>
      <QueryForm key={name} query={query} />
      <Await result={result} label="Counting">
        {(series) => (
          <>
            <SeriesFigure
              {...{ name, series, timeline, spans }}
              onSpans={(spans) => void setView({ spans })}
            />
            <TestTables {...{ query, name, spans }} epochs={timeline.epochs} />
          </>
        )}
      </Await>
    </>
  );
}
