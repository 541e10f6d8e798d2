import type { ReactNode } from "react";
import { formatP, OVER_TIME } from "../../study/api/changes";
import { Await } from "../kit/Await";
import { formatCount } from "../kit/format";
import { Facts } from "../kit/Page";
import { Term } from "../kit/Term";
import "./changes.css";
import { P_MEANS, Q_MEANS, SIZE_MEANS } from "./terms";
import { useReport, type WordProps } from "./use-report";

/** Whether the word changed, in plain words. The first one shown for a model runs the test. */
export function ChangeVerdict({ model, word, comparison = OVER_TIME }: WordProps): ReactNode {
  return (
    <Await result={useReport(model, comparison, word)} label="Testing for change">
      {({ verdict, row }) => (
        <div
          className="card verdict"
          data-finding={verdict.finding}
          role="group"
          aria-label="Verdict"
        >
          <div>
            <p className="verdict-headline">{verdict.headline}</p>
            <p className="muted">{verdict.detail}</p>
            {verdict.cautions.length > 0 && (
              <p className="verdict-caution small">{verdict.cautions.join(" ")}</p>
            )}
          </div>
          {row && (
            <Facts
              facts={[
                { label: <Term means={SIZE_MEANS}>Size</Term>, value: row.size.toFixed(2) },
                { label: <Term means={P_MEANS}>p</Term>, value: formatP(row.p) },
                { label: <Term means={Q_MEANS}>q</Term>, value: formatP(row.q) },
                ...(row.finding === "none"
                  ? []
                  : [{ label: "Rank", value: formatCount(row.rank) }]),
              ]}
            />
          )}
        </div>
      )}
    </Await>
  );
}
