import type { ReactNode } from "react";
import type { ChangeQuestion } from "../../study/services/change";
import { useManifest } from "../frame/study-context";
import { WordLink } from "../kit/WordLink";
import { CellCounts } from "./CellCounts";
import { ChangeVerdict } from "./ChangeVerdict";
import { TypicalUses } from "./TypicalUses";
import { useReport } from "./use-report";

/** All that the test has on one word. */
export function Evidence(props: ChangeQuestion): ReactNode {
  const { comparison, query: word } = props;
  const { hasTexts } = useManifest();
  const report = useReport(props).value;
  return (
    <>
      <ChangeVerdict {...props} />
      {hasTexts && <TypicalUses {...props} />}
      {report?.row && (
        <CellCounts
          label={`Uses of ${word}`}
          cells={report.cells}
          groups={comparison?.kind === "groups" ? comparison.values : undefined}
          counts={[
            ["uses", report.row.usesByCell],
            [report.documentsKnown ? "documents" : "stretches of text", report.row.unitsByCell],
          ]}
        />
      )}
      <p>
        <WordLink word={word} className="evidence-link">
          Open the page of “{word}”
        </WordLink>
        {hasTexts && (
          <>
            {" · "}
            <WordLink word={word} to={{ view: "senses" }} className="evidence-link">
              See which sense came or went
            </WordLink>
          </>
        )}
      </p>
    </>
  );
}
