import type { ReactNode } from "react";
import type { ChangeQuestion, TypicalUse } from "../../study/services/change";
import { useResult } from "../frame/use-result";
import { Await } from "../kit/Await";
import { Section } from "../kit/Page";
import { PassageQuote } from "../word/texts/PassageQuote";
import { useReport } from "./use-report";
import { WordLinks } from "./WordLinks";

/**
 * The passages most typical of each side, and the words that moved with this one. Shows nothing
 * unless the word changed: passages picked for their contrast would make a story of pure chance.
 */
export function TypicalUses(question: ChangeQuestion): ReactNode {
  const report = useReport(question).value;
  const changed = report?.row && report.row.finding !== "none";
  const typical = useResult(
    [question],
    changed ? ({ changes }, task) => changes.typicalUses(question, task) : undefined,
  );
  if (!changed) return null;
  const grouped = question.comparison?.kind === "groups";
  return (
    <Section
      title={grouped ? "In each group" : "Before and after"}
      lead="The passages that best show the difference. Other uses of the word may not have changed."
    >
      <Await result={typical} label="Finding typical passages">
        {(sides) => (
          <div className="columns">
            {sides.map((side, index) => (
              <Side key={index} side={side} name={grouped ? "" : ["Before: ", "After: "][index]} />
            ))}
          </div>
        )}
      </Await>
      {report.companions.length > 0 && (
        <p>
          <span className="muted">
            {grouped ? "Differing in the same way" : "Moving the same way at the same time"},
            perhaps with a topic or genre:
          </span>{" "}
          <WordLinks words={report.companions} />
        </p>
      )}
    </Section>
  );
}

function Side({ side, name }: { side: TypicalUse; name: string }): ReactNode {
  return (
    <div className="card stack">
      <h3>{name + side.label}</h3>
      {side.company.length > 0 && (
        <p>
          <span className="muted small">More often near</span> <WordLinks words={side.company} />
        </p>
      )}
      {side.passages.map((passage, index) => (
        <PassageQuote key={index} passage={passage} />
      ))}
    </div>
  );
}
