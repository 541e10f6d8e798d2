import type { ReactNode } from "react";
import type { Cell } from "../../../study/api/calls";
import { FEW_USES } from "../../../study/api/words";
import { seriesStyle } from "../../kit/colours";
import { Figure } from "../../kit/Figure";
import type { LegendEntry } from "../../kit/Legend";
import { scopeNote } from "../provenance";
import { useSubject } from "../subject";
import { BAND_COLOUR, type Curve, CurvePlot, CUT_STYLE, type Ranges } from "./CurvePlot";

const BAND_LABEL = "9 in 10 equally frequent words with no evidence of change";

interface Props {
  title: string;
  caption: string;
  axis: string;
  curves: Curve[];
  top?: number;
  /** What chance alone gives. */
  band?: Ranges;
  /** The first years of epochs. */
  boundaries?: number[];
  controls?: ReactNode;
}

/** Curves over the periods. A click on a point opens its passages. */
export function TimeChart({ caption, controls, boundaries = [], ...plot }: Props): ReactNode {
  const { title, curves, band } = plot;
  const { periods, source, read } = useSubject();
  const cuts = boundaries.filter((year) => year > periods[0].from && year <= periods.at(-1)!.to);
  const named = curves.some(({ beside }) => beside) ? curves : [];
  const legend: (LegendEntry | false)[] = [
    ...named.map(({ label }, index) => ({ label, ...seriesStyle(index) })),
    band !== undefined && { label: BAND_LABEL, colour: BAND_COLOUR, shape: "box" },
    curves.some(({ points }) => points.some(({ few }) => few)) && {
      label: `under ${FEW_USES} uses`,
      colour: "var(--ink-soft)",
      shape: "ring",
    },
    cuts.length > 0 && { label: "a new epoch begins", ...CUT_STYLE },
  ];
  const csv = (): Cell[][] => [
    [
      "Period",
      ...curves.map(({ label }) => `${label} (${plot.axis})`),
      ...(band ? ["Chance, low", "Chance, high"] : []),
    ],
    ...periods.map(({ label }, at) => [
      label,
      ...curves.map(({ points }) => points.find(({ period }) => period === at)?.value),
      ...(band ? [band[at]?.low, band[at]?.high] : []),
    ]),
  ];
  return (
    <Figure
      {...{ title, controls, csv }}
      caption={caption + scopeNote(source)}
      legend={legend.filter((entry) => entry !== false)}
    >
      <CurvePlot
        {...plot}
        {...{ periods, cuts }}
        height={controls ? 240 : 290}
        onPick={(period, word) => read({ period, beside: word ? { word, period } : undefined })}
      />
    </Figure>
  );
}
