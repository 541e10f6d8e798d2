import type { ReactNode } from "react";
import { formatP, OVER_TIME } from "../../study/api/changes";
import { Await } from "../kit/Await";
import { Facts } from "../kit/Page";
import { Term } from "../kit/Term";
import "./changes.css";
import { Q_MEANS, SIZE_MEANS, USUAL_MEANS } from "./terms";
import type { ChangeQuestion } from "../../study/services/change";
import { CloseVerdict } from "./CloseVerdict";
import { KindEvidence } from "./KindEvidence";
import { useReport } from "./use-report";

/** Whether a word or any other query changed, in plain words. The first one shown for a model runs the test. */
export function ChangeVerdict(question: ChangeQuestion): ReactNode {
  const { comparison = OVER_TIME } = question;
  return (
    <Await result={useReport(question)} label="Testing for change">
      {({ verdict, row }) => (
        <div
          className="card verdict"
          data-finding={verdict.finding}
          data-kind={row?.kind}
          role="group"
          aria-label="Verdict"
        >
          <div>
            <p className="verdict-headline">{verdict.headline}</p>
            <p className="muted">{verdict.detail}</p>
            {row && <KindEvidence {...{ row, comparison }} remarks={verdict.evidence} />}
            {verdict.chance && <p className="muted small">{verdict.chance}</p>}
            {verdict.cautions.length > 0 && (
              <p className="verdict-caution small">{verdict.cautions.join(" ")}</p>
            )}
            {row?.kind && <CloseVerdict key={JSON.stringify(question)} {...question} />}
          </div>
          {row && (
            <Facts
              facts={[
                { label: <Term means={SIZE_MEANS}>Size</Term>, value: row.size.toFixed(2) },
                ...(row.usual
                  ? [
                      {
                        label: <Term means={USUAL_MEANS}>Words like it</Term>,
                        value: row.usual.middle.toFixed(2),
                      },
                    ]
                  : []),
                { label: <Term means={Q_MEANS}>q</Term>, value: formatP(row.q) },
              ]}
            />
          )}
        </div>
      )}
    </Await>
  );
}
