import type { ReactNode } from "react";
import type { Cell } from "../../study/api/calls";
import type { SenseQuestion, SensesView } from "../../study/api/senses";
import { Segmented } from "../kit/Choices";
import { seriesStyle } from "../kit/colours";
import { Figure } from "../kit/Figure";
import { formatCount, plural } from "../kit/format";
import type { LegendEntry } from "../kit/Legend";
import { type Curve, CurvePlot } from "../word/curves/CurvePlot";
import { scopeNote } from "../word/provenance";
import { useSubject } from "../word/subject";
import { senseQuery, useSensesView } from "./use-senses";

export function SharesFigure({
  found,
  question,
}: {
  found: SensesView;
  question: SenseQuestion;
}): ReactNode {
  const { term, source, periods, hasTexts, read: openPassages } = useSubject();
  const [{ plot }, setView] = useSensesView();
  const { senses, uses, read, coding } = found;
  const perMillion = (period: number): number => (1e6 * uses[period]) / periods[period].tokens;
  const curves = senses.map(({ name, shares }): Curve => ({
    label: name,
    beside: senseQuery(question, name),
    points: shares.flatMap((one, period) => {
      if (!one) return [];
      const scale = plot === "share" ? 100 : perMillion(period);
      const [value, low, high] = [one.share, one.low, one.high].map((share) => share * scale);
      return {
        period,
        value,
        low,
        high,
        few: !one.corrected,
        detail: `of ${plural(uses[period], "use")}`,
      };
    }),
  }));
  const points = curves.flatMap((curve) => curve.points);
  if (points.length === 0) return null;

  const [guessed, corrected] = [true, false].map((few) =>
    points.some((point) => point.few === few),
  );
  const legend: LegendEntry[] = [
    ...senses.map(({ name, named, words }, place) => ({
      label: named || words.length === 0 ? name : `${name}: ${words.slice(0, 3).join(", ")}`,
      ...seriesStyle(place),
    })),
    ...(guessed
      ? [
          {
            label: "the model's guess, not corrected",
            colour: "var(--ink-soft)",
            shape: "ring" as const,
          },
        ]
      : []),
  ];
  const [all, sampled] = [uses, read].map((counts) =>
    counts.reduce((sum, count) => sum + count, 0),
  );
  const caption = [
    `Bands are 90% intervals, with documents as the unit. ${sampled < all ? `${formatCount(sampled)} of ${plural(all, "use")} were read, drawn at random from each period.` : `All ${plural(all, "use")} were read.`}`,
    found.suggested &&
      question.method === "scan" &&
      "The groups are by SCAN (Frermann and Lapata, 2016).",
    question.encoder && `The ${question.encoder} encoder read them too.`,
    corrected &&
      `Filled points are corrected by ${plural(coding.random, "use")} coded at random, so their bands allow for the model's mistakes.`,
    guessed && "The bands of hollow points leave out the model's mistakes.",
  ];
  const title = `${coding.taught + coding.random === 0 ? "Suggested senses" : "Senses"} of “${term.label}”`;
  const csv = (): Cell[][] => [
    [
      "Sense",
      "Period",
      "Share",
      "Low",
      "High",
      "Per million words",
      "Uses of all senses",
      "Uses read",
      "Corrected",
    ],
    ...senses.flatMap(({ name, shares }) =>
      shares.flatMap((one, at) =>
        one
          ? [
              [
                name,
                periods[at].label,
                one.share,
                one.low,
                one.high,
                one.share * perMillion(at),
                uses[at],
                read[at],
                one.corrected,
              ],
            ]
          : [],
      ),
    ),
  ];
  return (
    <Figure
      {...{ title, legend, csv }}
      caption={caption.filter(Boolean).join(" ") + scopeNote(source)}
      controls={
        <Segmented
          label="Show"
          hideLabel
          value={plot}
          options={[
            { value: "share", label: "Share of its uses" },
            { value: "frequency", label: "Frequency" },
          ]}
          onChange={(plot) => void setView({ plot })}
        />
      }
    >
      <CurvePlot
        {...{ title, periods, curves }}
        axis={plot === "share" ? "% of its uses" : "per million words"}
        top={plot === "share" ? 100 : undefined}
        height={300}
        cuts={[]}
        onPick={(period, word) =>
          hasTexts && openPassages({ period, beside: word ? { word, period } : undefined })
        }
      />
    </Figure>
  );
}
