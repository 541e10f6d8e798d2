import type { ComponentProps, ReactNode } from "react";
import { seriesStyle } from "../../kit/colours";
import { Figure } from "../../kit/Figure";
import type { LegendEntry } from "../../kit/Legend";
import { scopeNote } from "../provenance";
import { useSubject } from "../subject";
import { type Curve, CurvePlot } from "./CurvePlot";

interface Props extends Pick<ComponentProps<typeof Figure>, "title" | "csv" | "controls"> {
  caption: string;
  axis: string;
  curves: Curve[];
  /** What a hollow point means. */
  hollow?: string;
  height?: number;
}

/** Named curves over a word page's periods, with any bands. A click on a point opens its passages. */
export function SeriesFigure(props: Props): ReactNode {
  const { title, csv, controls, caption, axis, curves, hollow, height = 320 } = props;
  const { periods, source, read } = useSubject();
  const legend: LegendEntry[] = curves.map(({ label }, at) => ({ label, ...seriesStyle(at) }));
  if (hollow && curves.some(({ points }) => points.some(({ few }) => few)))
    legend.push({ label: hollow, colour: "var(--ink-soft)", shape: "ring" });
  return (
    <Figure {...{ title, csv, controls, legend }} caption={caption + scopeNote(source)}>
      <CurvePlot
        {...{ title, axis, curves, periods, height }}
        cuts={[]}
        onPick={(period, word) => read({ period, beside: word ? { word, period } : undefined })}
      />
    </Figure>
  );
}
