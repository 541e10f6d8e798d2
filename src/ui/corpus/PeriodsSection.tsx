import { type ReactNode, useState } from "react";
import {
  type Division,
  type Overview,
  parseYear,
  spanLabel,
  spoken,
  THIN_TOKENS,
  yearLabel,
} from "../../study/api/corpus";
import { Editing } from "../frame/Editing";
import { useManifest, useServices } from "../frame/study-context";
import { Await } from "../kit/Await";
import { Button } from "../kit/Button";
import { Figure } from "../kit/Figure";
import { formatCompact, formatCount, plural } from "../kit/format";
import { Notice } from "../kit/Notice";
import { NumberField } from "../kit/NumberField";
import { Facts, Section } from "../kit/Page";
import { TextField } from "../kit/TextField";
import { Exclusions } from "./Exclusions";
import { Filters } from "./Filters";
import { PeriodBars } from "./PeriodBars";
import { useOverview } from "./use-overview";
import "./corpus.css";

interface Props {
  overview: Overview;
  division: Division;
  onChange: (division: Division) => void;
}

export function PeriodsSection(): ReactNode {
  const { corpus } = useServices();
  const { division } = useManifest();
  const onChange = (next: Division): void => void corpus.setDivision(next);
  return (
    <Section title="Periods">
      <Await result={useOverview()} label="Counting" keep>
        {(overview) => (
          <>
            <Totals overview={overview} />
            <Sizes {...{ overview, division, onChange }} />
            <Editing>
              <YearLimits {...{ division, onChange }} />
            </Editing>
            <Editing>
              <Cautions {...{ overview, division, onChange }} />
            </Editing>
            <Editing>
              <Filters {...{ overview, division, onChange }} />
              <Exclusions />
            </Editing>
          </>
        )}
      </Await>
    </Section>
  );
}

function Totals({ overview: { periods, years } }: Pick<Props, "overview">): ReactNode {
  const total = (field: "tokens" | "documents"): string =>
    formatCount(periods.reduce((sum, period) => sum + period[field], 0));
  const facts = [
    { label: "Words", value: total("tokens") },
    { label: "Documents", value: total("documents") },
    { label: "Periods", value: periods.length },
    { label: "Years", value: years ? spanLabel({ from: years[0], to: years[1] }) : "–" },
  ];
  return <Facts facts={facts} />;
}

function Sizes({ overview: { periods }, division, onChange }: Props): ReactNode {
  const bars = periods.map(({ label, tokens, documents, thin }) => ({
    label,
    value: tokens,
    detail: `${label}\n${plural(tokens, "word")}\n${plural(documents, "document")}`,
    doubtful: thin,
  }));
  return (
    <Figure
      title="Words in each period"
      caption={
        periods.some(({ thin }) => thin) &&
        `A hollow bar has fewer than ${formatCount(THIN_TOKENS)} words.`
      }
      csv={() => [
        ["period", "documents", "words"],
        ...periods.map(({ label, documents, tokens }) => [label, documents, tokens]),
      ]}
      controls={
        <Editing>
          <NumberField
            label="Years a period"
            min={1}
            max={1000}
            value={division.years}
            isDisabled={division.boundaries !== undefined}
            onChange={(years) => onChange({ ...division, years })}
          />
          <Boundaries key={String(division.boundaries)} {...{ division, onChange }} />
        </Editing>
      }
    >
      {periods.length === 0 ? (
        <p className="muted">No document fits these periods and filters.</p>
      ) : (
        <PeriodBars
          label={bars.map(({ label, value }) => `${label}: ${plural(value, "word")}`).join("; ")}
          bars={bars}
          format={formatCompact}
        />
      )}
    </Figure>
  );
}

function YearLimits({ division, onChange }: Omit<Props, "overview">): ReactNode {
  const { from, to, ...allYears } = division;
  if ((from ?? to) === undefined) return;
  const limits = [
    from !== undefined && `before ${yearLabel(from)}`,
    to !== undefined && `after ${yearLabel(to)}`,
  ];
  return (
    <Notice action={<Button onPress={() => onChange(allYears)}>Use all years</Button>}>
      Documents from {limits.filter(Boolean).join(" and ")} are left out of the periods.
    </Notice>
  );
}

function Boundaries({ division, onChange }: Omit<Props, "overview">): ReactNode {
  const given = division.boundaries?.map(yearLabel).join(", ") ?? "";
  const [text, setText] = useState(given);
  const [error, setError] = useState<string>();
  const withBoundaries = (boundaries?: number[]): void =>
    onChange({
      ...division,
      boundaries,
      years: !boundaries && division.years === 1 ? 10 : division.years,
    });
  function apply(): void {
    const years = text
      .split(/[,;]|(?<=\d)\s+(?=-?\d)/)
      .map((year) => year.trim())
      .filter(Boolean);
    const wrong = years.find((year) => parseYear(year) === undefined);
    setError(wrong && `"${wrong}" is not a year.`);
    if (wrong || text === given) return;
    withBoundaries(
      years.length > 0
        ? [...new Set(years.map((year) => parseYear(year)!))].sort((a, b) => a - b)
        : undefined,
    );
  }
  return (
    <>
      <div className="boundaries">
        <TextField
          label="Or start new periods in"
          placeholder="1865, 1914, 1945"
          value={text}
          error={error}
          onChange={setText}
          onBlur={apply}
          onKeyDown={(event) => (event.key === "Enter" ? apply() : event.continuePropagation())}
        />
      </div>
      {division.boundaries && <Button onPress={() => withBoundaries()}>Use equal periods</Button>}
    </>
  );
}

function Cautions({ overview, division, onChange }: Props): ReactNode {
  const { periods, merged, lopsided, straddling } = overview;
  const thin = periods.filter((period) => period.thin).map(({ label }) => label);
  const named =
    thin.length > 6
      ? `${thin.slice(0, 5).join(", ")} and ${thin.length - 5} more`
      : thin.join(", ");
  const isPlaced = division.straddling !== undefined;
  return (
    <>
      {periods.length === 1 && (
        <Notice title="There is only one period">
          You can find words' neighbours, but no change. Shorten the periods, or add texts from
          other years.
        </Notice>
      )}
      {thin.length > 0 && (
        <Notice
          tone="warning"
          title={`Too thin to trust: ${named}`}
          action={merged && <Button onPress={() => onChange(merged)}>Merge thin periods</Button>}
        >
          With fewer than {formatCount(THIN_TOKENS)} words, only the commonest have enough uses to
          show what they meant.
        </Notice>
      )}
      {lopsided.length > 0 && (
        <Notice title="Some periods dwarf their neighbours">
          {lopsided
            .slice(0, 3)
            .map(
              ({ large, small, times }) =>
                `There are ${formatCount(times)} times as many words in ${spoken(large)} as in ${spoken(small)}. `,
            )}
          Words will seem to move more across such a step than they did.
        </Notice>
      )}
      {straddling.documents > 0 && (
        <Notice
          tone={isPlaced ? "info" : "warning"}
          title={`${plural(straddling.documents, "document spans", "documents span")} several periods`}
          action={
            <Button
              onPress={() => onChange({ ...division, straddling: isPlaced ? undefined : "middle" })}
            >
              {isPlaced ? "Leave them out" : "Place by middle year"}
            </Button>
          }
        >
          {straddling.example} is one.{" "}
          {isPlaced
            ? "Each is placed by its middle year."
            : "They are left out, unless you lengthen the periods."}
        </Notice>
      )}
    </>
  );
}
