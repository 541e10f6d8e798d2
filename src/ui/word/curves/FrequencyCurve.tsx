import type { ReactNode } from "react";
import { restsOnFew } from "../../../study/api/words";
import { Await } from "../../kit/Await";
import { plural } from "../../kit/format";
import { useSubject } from "../subject";
import { type Uses, useUses } from "../use-uses";
import type { Curve } from "./CurvePlot";
import { TimeChart } from "./TimeChart";

/** More curves than this cannot be told apart. */
const MOST_MEMBERS = 12;

/** The term's frequency, with that of each of a concept's words. */
export function FrequencyCurve({ boundaries }: { boundaries?: number[] }): ReactNode {
  const { term, periods } = useSubject();
  const { label } = term;
  const words = term.members.length > 1 && term.members.length <= MOST_MEMBERS ? term.members : [];
  const pointsOf = (all: Uses): Curve["points"] =>
    all.flatMap((uses, period) => {
      if (uses === null || periods[period].tokens === 0) return [];
      const value = (uses / periods[period].tokens) * 1e6;
      return [{ period, value, few: restsOnFew(uses), detail: plural(uses, "use") }];
    });
  return (
    <Await result={useUses(words)} label="Counting its uses">
      {([all, ...uses]) => {
        const points = pointsOf(all);
        if (points.length === 0)
          return (
            <p className="card muted">
              These vectors came without counts, so there is no frequency to show.
            </p>
          );
        const members = words.map((word, at) => ({
          label: word,
          beside: word,
          points: pointsOf(uses[at]),
        }));
        return (
          <TimeChart
            title={`Frequency of “${label}”`}
            caption="Uses in every million words of the period."
            axis="per million words"
            curves={
              words.length > 1
                ? [{ label: `${label} (all)`, points }, ...members]
                : [{ label, points }]
            }
            boundaries={boundaries}
          />
        );
      }}
    </Await>
  );
}
