import type { ReactNode } from "react";
import { comparisonName, evidenceOf, formatP, OVER_TIME } from "../../study/api/changes";
import { Await } from "../kit/Await";
import { Facts } from "../kit/Page";
import { Term } from "../kit/Term";
import "./changes.css";
import { Q_MEANS, SIZE_MEANS, USUAL_MEANS } from "./terms";
import type { ChangeQuestion, ChangeReport } from "../../study/services/change";
import { CloseVerdict } from "./CloseVerdict";
import { KindEvidence } from "./KindEvidence";
import { useReport } from "./use-report";
import { useModel } from "../frame/study-context";
import { PinButton } from "../kit/PinButton";
import type { Pinnable } from "../kit/PinDialog";

/** Whether a word or any other query changed, in plain words. The first one shown for a model runs the test. */
export function ChangeVerdict(question: ChangeQuestion): ReactNode {
  const { query, scope, comparison = OVER_TIME } = question;
  const { periods } = useModel()!;

  function pinnable({ verdict, row }: Pick<ChangeReport, "verdict" | "row">): Pinnable {
    const { headline, detail, chance = [], cautions } = verdict;
    const lines = new Set(
      [detail, row ? evidenceOf(row, comparison) : [], chance, cautions].flat(),
    );
    return {
      title: `“${query}”, ${comparisonName(comparison, periods)}`,
      content: { kind: "verdict", headline, lines: [...lines] },
      repeat: {
        command: "changes",
        scope,
        comparison,
        repeated: { word: [query] },
        options: { csv: true },
      },
    };
  }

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
            <div className="row">
              <PinButton label="this verdict" take={() => pinnable({ verdict, row })} />
            </div>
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
