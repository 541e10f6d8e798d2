import type { ReactNode } from "react";
import {
  isPositive,
  spanLabel,
  type SpanTests,
  type TestLine,
  type YearSpan,
} from "../../../study/api/epochs";
import type { SeriesQuery } from "../../../study/services/epoch";
import { useResult } from "../../frame/use-result";
import { Await } from "../../kit/Await";
import { type Column, DataTable } from "../../kit/DataTable";
import { Section } from "../../kit/Page";
import { Term } from "../../kit/Term";
import { formatFrequency, formatP } from "../figures";
import { useChoices } from "../use-epochs";

const MEANINGS: Record<TestLine["test"], string> = {
  Welch: "Asks whether two spans have different means, without assuming that they vary alike.",
  Runs: "Marks each value as above the median or not, and asks whether the marks come in fewer runs than chance gives.",
  "Least squares": "Fits a straight line, and asks whether its slope differs from zero.",
  "Growth ratio":
    "Divides each step by the next. A negative ratio is a turn, and few turns mean steady growth or decline. The signs mark the ratios above their median.",
  Spearman: "Correlates the values’ ranks with time, from −1 to 1.",
  Kendall:
    "Counts the pairs of years in which the later value is higher against those in which it is lower, from −1 to 1.",
};

const LINE_COLUMNS: Column<TestLine>[] = [
  {
    title: "Test",
    width: 8,
    value: ({ test }) => test,
    render: ({ test }) => <Term means={MEANINGS[test]}>{test}</Term>,
  },
  { title: "Years", width: 9.5, value: ({ years }) => years },
  {
    title: "Result",
    width: 24,
    value: ({ result, signs }) => (signs ? `${result}: ${signs}` : result),
    render: ({ result, signs }) => (
      <>
        {result}
        {signs && <code className="epoch-signs">{signs}</code>}
      </>
    ),
  },
  {
    title: "p",
    width: 5.5,
    numeric: true,
    value: ({ p }) => p,
    render: ({ p }) =>
      p !== null && isPositive({ p }) ? <strong>{formatP(p)}</strong> : formatP(p),
  },
  { title: "Reading", width: 22, value: ({ reading }) => reading },
];

const rankColumn = (title: string, test: "spearman" | "kendall"): Column<SpanTests> => ({
  title,
  numeric: true,
  value: (span) => span[test]?.coefficient,
  render: (span) => span[test]?.coefficient.toFixed(3).replace("-", "−") ?? "–",
});

const EPOCH_COLUMNS: Column<SpanTests>[] = [
  { title: "Epoch", value: spanLabel },
  {
    title: "Mean",
    numeric: true,
    value: ({ mean }) => mean,
    render: ({ mean }) => (mean === null ? "–" : formatFrequency(mean)),
  },
  rankColumn("Spearman", "spearman"),
  rankColumn("Kendall", "kendall"),
  {
    title: "Depends on time",
    value: ({ spearman, kendall }) => {
      if (!kendall) return "Not tested";
      if (!isPositive(spearman) || !isPositive(kendall)) return "Not shown";
      return kendall.coefficient > 0 ? "Yes: it rises" : "Yes: it falls";
    },
  },
];

interface Props {
  query: SeriesQuery;
  name: string;
  spans: YearSpan[];
  epochs: YearSpan[];
}

export function TestTables({ query, name, spans, epochs }: Props): ReactNode {
  const { key } = useChoices();
  const brushed = useResult([key, query, spans], (services, task) =>
    services.epochs.tests(query, spans, task),
  );
  const byEpoch = useResult([key, query, epochs], (services, task) =>
    services.epochs.tests(query, epochs, task),
  );
  return (
    <>
      <Section
        title="The six tests"
        lead="Those of Popescu and Strapparava (2013). They treat each value as independent and weigh all alike, so slow drift is enough to make them positive."
      >
        <Await result={brushed} keep>
          {({ lines }) => (
            <DataTable
              label={`Tests of ${name}`}
              columns={LINE_COLUMNS}
              rows={lines}
              maxHeight="none"
            />
          )}
        </Await>
      </Section>
      <Section title="Epoch by epoch">
        <Await result={byEpoch} keep>
          {(report) => (
            <DataTable label={`${name} by epoch`} columns={EPOCH_COLUMNS} rows={report.spans} />
          )}
        </Await>
      </Section>
    </>
  );
}
