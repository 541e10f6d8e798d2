import { greatest } from "d3";
import type { ReactNode } from "react";
import { type Period, spoken } from "../../../study/api/corpus";
import { type Evidence, restsOnFew } from "../../../study/api/words";
import { Editing } from "../../frame/Editing";
import type { Result } from "../../frame/use-load";
import { useAction, useResult } from "../../frame/use-result";
import { useGo } from "../../frame/view";
import { Await } from "../../kit/Await";
import { Button } from "../../kit/Button";
import { CsvButton } from "../../kit/CsvButton";
import { formatCount, formatPercent, plural } from "../../kit/format";
import { ErrorNotice, Notice } from "../../kit/Notice";
import { PeriodButton, UseCount } from "../neighbours/PeriodTable";
import { useSubject } from "../subject";

function useEvidence(): Result<Evidence[]> {
  const { key, source, term } = useSubject();
  return useResult([key], ({ texts }, task) => texts.evidence(source, term.query, task));
}

/** A period that is one file says nothing of its documents, and would be lost with it. */
function isDominated({ uses, largest }: Evidence, period: Period): boolean {
  return largest !== undefined && uses > 1 && largest.uses > uses / 2 && period.documents > 1;
}

function LeaveOut({ name }: { name: string }): ReactNode {
  const { hasTexts } = useSubject();
  const go = useGo();
  const leave = useAction(async ({ words }) => {
    await words.leaveOut(name);
    go({ screen: "train" });
  });
  if (!hasTexts) return null;
  return (
    <>
      <Editing>
        <Button small onPress={() => void leave.run()}>
          Leave it out of a new model
        </Button>
      </Editing>
      <ErrorNotice error={leave.error} />
    </>
  );
}

/** Names the heaviest document among those that hold more than half of a period's uses. */
export function DominanceNotice(): ReactNode {
  const { term, periods, model } = useSubject();
  const { value: all = [] } = useEvidence();
  const minCount = model?.training?.settings.minCount ?? 0;
  const dominated = all.flatMap((evidence, at) => {
    const { uses, largest } = evidence;
    const matters = uses >= minCount && isDominated(evidence, periods[at]);
    return matters ? [{ period: periods[at], uses, largest: largest! }] : [];
  });
  const worst = greatest(dominated, ({ largest }) => largest.uses);
  if (!worst) return null;
  const { period, uses, largest } = worst;
  const others = dominated.filter((other) => other !== worst).map(({ period }) => period.label);
  return (
    <Notice
      tone="warning"
      title={`One document holds ${formatCount(largest.uses)} of the ${formatCount(uses)} uses of “${term.label}” in ${spoken(period.label)}`}
      action={<LeaveOut name={largest.name} />}
    >
      That period's neighbours may reflect only {largest.source} ({largest.date}).
      {others.length > 0 && ` One document also holds more than half in: ${others.join(", ")}.`}
    </Notice>
  );
}

export function EvidenceTable(): ReactNode {
  const { term, periods } = useSubject();
  const result = useEvidence();
  return (
    <>
      <p className="muted">
        A finding is only as good as the uses behind it. Where one document holds most of them, it
        may be one writer's habit or one day's topic.
        {periods.some(({ documents }) => documents === 1) &&
          " A period that was read as a single document cannot show this."}
      </p>
      <Await result={result} label="Counting its uses">
        {(rows) => (
          <>
            <div className="table-frame">
              <table className="table evidence" aria-label="What it rests on">
                <thead>
                  <tr>
                    <th scope="col">Period</th>
                    <th scope="col" className="numeric">
                      Uses
                    </th>
                    <th scope="col" className="numeric">
                      Documents
                    </th>
                    <th scope="col">Largest share</th>
                    <th scope="col">Document with the most uses</th>
                  </tr>
                </thead>
                <tbody>
                  {rows.map(
                    (evidence, period) =>
                      periods[period].documents > 0 && (
                        <EvidenceRow key={period} {...{ evidence, period }} />
                      ),
                  )}
                </tbody>
              </table>
            </div>
            <div className="table-foot">
              <span />
              <CsvButton
                label="what it rests on"
                fileName={`${term.label} evidence`}
                rows={() => [
                  [
                    "Period",
                    "Uses",
                    "Documents",
                    "Largest document",
                    "Its date",
                    "Its uses",
                    "Its share",
                  ],
                  ...rows.map(({ uses, documents, largest }, at) => [
                    periods[at].label,
                    uses,
                    documents,
                    largest?.name,
                    largest?.date,
                    largest?.uses,
                    largest && largest.uses / uses,
                  ]),
                ]}
              />
            </div>
          </>
        )}
      </Await>
    </>
  );
}

function EvidenceRow({ evidence, period }: { evidence: Evidence; period: number }): ReactNode {
  const { periods } = useSubject();
  const { uses, documents, largest } = evidence;
  const dominated = isDominated(evidence, periods[period]);
  return (
    <tr>
      <th scope="row">
        <PeriodButton period={period} />
      </th>
      <td className="numeric">
        <UseCount count={uses} few={restsOnFew(uses)} />
      </td>
      <td className="numeric">
        {documents === undefined ? "?" : formatCount(documents)}{" "}
        <span className="muted small">of {formatCount(periods[period].documents)}</span>
      </td>
      <td>
        {largest && (
          <span className="share" data-tone={dominated ? "warning" : undefined}>
            <span>
              <span style={{ width: formatPercent(largest.uses / uses) }} />
            </span>
            {formatPercent(largest.uses / uses)}
          </span>
        )}
      </td>
      <td>
        {largest && (
          <div className="row">
            <span>
              {largest.source} <span className="muted small">{plural(largest.uses, "use")}</span>
            </span>
            {dominated && <LeaveOut name={largest.name} />}
          </div>
        )}
      </td>
    </tr>
  );
}
