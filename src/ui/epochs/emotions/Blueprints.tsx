import { barX, line, lineY, pointerX, ruleX, text, tip } from "@observablehq/plot";
import type { ReactNode } from "react";
import {
  type Blueprint,
  blueprintRows,
  CATEGORIES,
  midYear,
  type Portrait,
  spanLabel,
} from "../../../study/api/epochs";
import type { EmotionScope } from "../../../study/services/epoch";
import { useResult } from "../../frame/use-result";
import { Await } from "../../kit/Await";
import { Chart } from "../../kit/Chart";
import { Select } from "../../kit/Choices";
import { seriesStyle } from "../../kit/colours";
import { type Column, DataTable } from "../../kit/DataTable";
import { Figure } from "../../kit/Figure";
import { formatCount, formatPercent, plural, yearTick } from "../../kit/format";
import { Section } from "../../kit/Page";
import { capitalise } from "../figures";
import { TermLink } from "../TermLink";
import { useChoices, useEpochView } from "../use-epochs";

const NAMES = CATEGORIES.map(capitalise);
const INDICES = NAMES.map((_, index) => index);
const NAME_COLUMN: Column<number> = { title: "Emotion", width: 8, value: (index) => NAMES[index] };
const WORDS_IN_VIEW = 8;

interface Props {
  portrait: Portrait;
  scope: EmotionScope;
}

function ShareChart(
  props: Pick<Props, "portrait"> & { category: number; onPick: (date: Blueprint) => void },
): ReactNode {
  const { portrait, category } = props;
  const share = ({ shares }: Blueprint): number => 100 * (shares?.[category] ?? NaN);
  const steps = portrait.byEpoch.flatMap((epoch) =>
    [epoch.from, epoch.to, NaN].map((year) => [year, share(epoch)]),
  );
  const title = (date: Blueprint): string =>
    `${spanLabel(date)}: ${date.shares ? `${share(date).toFixed(1)}%, ` : ""}${plural(date.uses[category], "use")}`;
  return (
    <Chart
      label={`The share of ${CATEGORIES[category]} through time`}
      onPick={props.onPick}
      options={() => ({
        height: 140,
        marginTop: 24,
        marginLeft: 36,
        x: { tickFormat: yearTick, ticks: 3, label: null },
        y: {
          zero: true,
          ticks: 3,
          grid: true,
          label: null,
          tickSize: 0,
          tickFormat: (value) => `${value}%`,
        },
        marks: [
          text([NAMES[category]], {
            frameAnchor: "top-left",
            dy: -20,
            fontWeight: 600,
            fill: "var(--ink)",
          }),
          lineY(portrait.byDate, {
            x: midYear,
            y: share,
            stroke: "var(--rule-strong)",
            strokeWidth: 1,
          }),
          line(steps, { stroke: "var(--accent)", strokeWidth: 2 }),
          tip(portrait.byDate, pointerX({ x: midYear, y: share, title })),
        ],
      })}
    />
  );
}

function WordsBehind({ scope, pair }: { scope: EmotionScope; pair: Blueprint[] }): ReactNode {
  const { key } = useChoices();
  const result = useResult([key, scope, pair], ({ epochs }) =>
    Promise.all(pair.map((span) => epochs.emotionWords(scope, span))),
  );
  return (
    <Await result={result}>
      {(lists) => (
        <DataTable
          label="The words behind the blueprints"
          maxHeight="none"
          rows={INDICES}
          csv={() => [
            ["years", "emotion", "word", "uses"],
            ...lists.flatMap((list, side) =>
              list.flatMap((words, i) =>
                words.map(({ word, uses }) => [spanLabel(pair[side]), CATEGORIES[i], word, uses]),
              ),
            ),
          ]}
          columns={[
            NAME_COLUMN,
            ...lists.map((list, side) => ({
              title: `${side === 0 ? "First" : "Second"}: ${spanLabel(pair[side])}`,
              width: 28,
              render: (category: number) =>
                list[category].slice(0, WORDS_IN_VIEW).map(({ word, uses }) => (
                  <span key={word} className="epoch-uses">
                    <TermLink term={word} />{" "}
                    <span className="muted small">{formatCount(uses)}</span>
                  </span>
                )),
            })),
          ]}
        />
      )}
    </Await>
  );
}

export function Blueprints({ portrait, scope }: Props): ReactNode {
  const { byDate, byEpoch } = portrait;
  const { near } = useChoices().choices;
  const spans = new Map([...byEpoch, ...byDate].map((span) => [spanLabel(span), span]));
  const [{ first, second }, setView] = useEpochView();
  const choose = (side: number, span?: Blueprint): void =>
    void setView({ [side === 0 ? "first" : "second"]: span });
  const ends = byEpoch.length > 1 ? byEpoch : byDate;
  const pair = [first, second].map(
    (span, side) => (span && spans.get(spanLabel(span))) ?? ends.at(-side)!,
  );
  const options = [...spans.keys()].map((label) => ({ value: label, label }));
  const counted = `Shares of all uses of emotion words${scope === "near" ? ` within five words of ${near?.slice(0, 20).join(", ")}` : ""}. A word in two categories counts in each.`;
  const bars = pair.flatMap(({ shares }, side) =>
    (shares ?? []).map((share, i) => ({ name: NAMES[i], side, share: 100 * share })),
  );
  return (
    <>
      {byEpoch.some(({ shares }) => shares) && (
        <Figure
          title="Emotions through time"
          caption={counted}
          csv={() => blueprintRows(byDate)}
          legend={[
            { label: "Each date", colour: "var(--rule-strong)" },
            { label: "Each epoch", colour: "var(--accent)" },
          ]}
        >
          <div className="columns epoch-multiples">
            {INDICES.map((category) => (
              <ShareChart
                key={category}
                {...{ portrait, category }}
                onPick={(date) => choose(1, date)}
              />
            ))}
          </div>
        </Figure>
      )}
      <Section title="Each epoch’s blueprint">
        <DataTable
          label="Blueprints by epoch"
          maxHeight="none"
          rows={INDICES}
          csv={() => blueprintRows(byEpoch)}
          columns={[
            NAME_COLUMN,
            ...byEpoch.map(({ shares, uses, ...span }) => ({
              title: spanLabel(span),
              width: 6.75,
              numeric: true,
              render: (category: number) =>
                shares ? formatPercent(shares[category], 1) : plural(uses[category], "use"),
            })),
          ]}
        />
      </Section>
      <Section title="Two blueprints, and the words behind them">
        <Figure
          title={`Emotions in ${pair.map(spanLabel).join(" and ")}`}
          caption={counted}
          csv={() => blueprintRows(pair)}
          legend={pair.map((span, side) => ({
            label: span.shares ? spanLabel(span) : `${spanLabel(span)}: too few uses for shares`,
            colour: seriesStyle(side).colour,
            shape: "box",
          }))}
          controls={["First epoch or date", "Second epoch or date"].map((label, side) => (
            <Select
              key={label}
              {...{ label, options }}
              value={spanLabel(pair[side])}
              onChange={(value) => choose(side, spans.get(value))}
            />
          ))}
        >
          {bars.length > 0 && (
            <Chart
              label="The two blueprints, as bars"
              options={() => ({
                height: 340,
                marginLeft: 90,
                fy: { domain: NAMES, label: null, padding: 0.25 },
                y: { axis: null },
                x: { grid: true, label: null, ticks: 5, tickFormat: (value) => `${value}%` },
                color: { type: "identity" },
                marks: [
                  barX(bars, {
                    x: "share",
                    y: "side",
                    fy: "name",
                    fill: ({ side }) => seriesStyle(side).colour,
                  }),
                  ruleX([0]),
                ],
              })}
            />
          )}
        </Figure>
        <WordsBehind {...{ scope, pair }} />
      </Section>
    </>
  );
}
