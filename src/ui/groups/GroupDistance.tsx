import type { ReactNode } from "react";
import {
  FEWEST_UNITS,
  gapSheet,
  type Member,
  memberSheet,
  MOST_MEMBERS,
  spokenP,
} from "../../study/api/groups";
import type { GroupQuestion, GroupReport } from "../../study/services/group";
import { WordLinks } from "../changes/WordLinks";
import { useResult } from "../frame/use-result";
import { Await } from "../kit/Await";
import { Select } from "../kit/Choices";
import { CsvButton } from "../kit/CsvButton";
import { type Column, DataTable } from "../kit/DataTable";
import { formatPercent } from "../kit/format";
import { Notice } from "../kit/Notice";
import { Section } from "../kit/Page";
import { SeriesFigure } from "../word/curves/SeriesFigure";
import { useSubject } from "../word/subject";
import { PassageQuote } from "../word/texts/PassageQuote";
import { useGroupKeys } from "./group-keys";
import { Repeatable } from "../kit/repeatable";
import type { Repeat } from "../../study/api/dossier";
import { PinButton } from "../kit/PinButton";

/** A period with fewer units of either group is drawn hollow. */
const FEW_UNITS = 10;

/** Whether the groups converge, what sets them apart, and whether one member carries it. */
export function GroupDistance({ question }: { question: GroupQuestion }): ReactNode {
  const { key } = useSubject();
  const [{ pair }, setKeys] = useGroupKeys();
  const result = useResult([key, question], ({ groups }, task) => groups.compare(question, task));
  const { query, scope, facet, groups, unit } = question;
  const showing = (show: string): Repeat => ({
    command: "groups",
    query,
    scope,
    options: { by: facet, groups, unit, show },
  });
  return (
    <Await result={result} label="Comparing the groups">
      {(reports) => {
        const report = reports[pair] ?? reports[0];
        return (
          <>
            <Repeatable value={showing("distance")}>
              <DistanceFigure reports={reports} facet={question.facet} />
            </Repeatable>
            {reports.map(({ verdict: { headline, detail, cautions } }) => (
              <Notice
                key={headline}
                title={headline}
                tone={cautions.length > 0 ? "warning" : "info"}
                action={
                  <PinButton
                    label={headline}
                    take={() => ({
                      title: `“${query}” by ${facet}`,
                      content: { kind: "verdict", headline, lines: [detail, ...cautions] },
                      repeat: showing("distance"),
                    })}
                  />
                }
              >
                {[detail, ...cautions].map((line) => (
                  <p key={line}>{line}</p>
                ))}
              </Notice>
            ))}
            {reports.length > 1 && (
              <Select
                inline
                label="Look closer at"
                options={reports.map(({ groups }, value) => ({
                  value,
                  label: groups.join(" and "),
                }))}
                value={reports.indexOf(report)}
                onChange={(pair) => void setKeys({ pair })}
              />
            )}
            <Repeatable value={showing("words")}>
              <Sides report={report} />
            </Repeatable>
            <Repeatable value={showing("members")}>
              <Members report={report} />
            </Repeatable>
          </>
        );
      }}
    </Await>
  );
}

function DistanceFigure({ reports, facet }: { reports: GroupReport[]; facet: string }): ReactNode {
  const { term, periods } = useSubject();
  const drawn = reports.filter((report) => report.periods.length > 0);
  if (drawn.length === 0) return null;
  const { unit } = drawn[0];
  return (
    <SeriesFigure
      title={`Distance between groups on “${term.label}”, by ${facet}`}
      axis="distance"
      caption={`How far apart the groups' contexts lie: 0 for the same, and about 1 for those of unrelated words. The band is a 95% interval, in which each ${unit} counts once. A period with under ${FEWEST_UNITS} from either group has no distance.`}
      hollow={`under ${FEW_UNITS} in a group`}
      curves={drawn.map((report) => ({
        label: report.groups.join(" and "),
        points: report.periods.map(({ period, size, atLeast, atMost, units }) => ({
          ...{ period, value: size, low: atLeast, high: atMost },
          few: Math.min(...units) < FEW_UNITS,
          detail: `${units.join(" and ")}, counting each ${unit}`,
        })),
      }))}
      csv={() =>
        gapSheet(
          reports,
          periods.map(({ label }) => label),
        )
      }
    />
  );
}

function Sides({ report: { sides, groups, member } }: { report: GroupReport }): ReactNode {
  const { term } = useSubject();
  if (sides.length === 0) return null;
  return (
    <Section
      title="What sets them apart"
      lead={`The words and passages that best show the difference. The groups are weighted to the same mix of periods, and no ${member} gives two passages.`}
      actions={
        <CsvButton
          label="the groups' words"
          fileName={`Words near “${term.label}” that set ${groups.join(" and ")} apart`}
          pinned={() => [
            ["Group", "More often near"],
            ...sides.map(({ words }, side) => [groups[side], words.join(", ")]),
          ]}
          rows={() => [
            ["group", "word"],
            ...sides.flatMap(({ words }, side) => words.map((word) => [groups[side], word])),
          ]}
        />
      }
    >
      <div className="columns">
        {sides.map(({ words, passages }, side) => (
          <div key={side} className="card stack">
            <h3>{groups[side]}</h3>
            {words.length > 0 && (
              <p>
                <span className="muted small">More often near</span> <WordLinks words={words} />
              </p>
            )}
            {passages.map((passage) => (
              <PassageQuote key={passage.id} passage={passage}>
                {!passage.source.includes(passage.member) && (
                  <span className="badge">{passage.member}</span>
                )}
              </PassageQuote>
            ))}
          </div>
        ))}
      </div>
    </Section>
  );
}

function Members({ report }: { report: GroupReport }): ReactNode {
  const { members, groups, member } = report;
  const { term } = useSubject();
  if (members.length === 0) return null;
  const isCarried = members.some(({ carries }) => carries);
  const columns: Column<Member>[] = [
    { title: "Without", value: ({ name }) => name },
    { title: "Group", value: ({ group }) => groups[group] },
    {
      title: "Its share of the uses",
      numeric: true,
      value: ({ share }) => share,
      render: ({ share }) => formatPercent(share),
    },
    {
      title: "Distance",
      numeric: true,
      value: ({ size }) => size,
      render: ({ size }) => size?.toFixed(2) ?? "too few left",
    },
    {
      title: "Trend",
      value: ({ trend }) => trend?.change,
      render: ({ trend }) =>
        trend &&
        `${trend.p >= 0.05 ? "unclear" : trend.change < 0 ? "closer" : "further"}, ${spokenP(trend.p)}`,
    },
  ];
  if (isCarried)
    columns.push({ title: "Carries", value: ({ carries }) => carries && `the ${carries}` });
  return (
    <Section
      title="Leaving one out"
      lead={`The same comparison without each ${member} in turn${members.length < MOST_MEMBERS ? "" : `, for the ${MOST_MEMBERS} with the most uses`}.${isCarried || report.finding === "alike" ? "" : " None carries the result alone."}`}
    >
      <DataTable
        label={`${groups.join(" and ")} on “${term.label}”, without each member`}
        columns={columns}
        rows={members}
        csv={() => memberSheet([report])}
        maxHeight="20rem"
      />
    </Section>
  );
}
