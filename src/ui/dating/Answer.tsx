import type { ReactNode } from "react";
import { spanLabel, yearLabel } from "../../study/api/corpus";
import { type Dating, INTERVAL, type Pull } from "../../study/api/dating";
import { formatCount, formatPercent } from "../kit/format";
import { Notice } from "../kit/Notice";
import { Facts, Section } from "../kit/Page";
import { WordLink } from "../kit/WordLink";
import { formatProbability, ProbabilityFigure } from "./ProbabilityFigure";

export function Answer({ dating, edited }: { dating: Dating; edited: boolean }): ReactNode {
  const { year, interval, periods } = dating;
  const best = periods.reduce((a, b) => (b.probability > a.probability ? b : a));
  const share = formatPercent(INTERVAL);
  return (
    <Section
      title={`${dating.cautions.length > 0 ? "Perhaps" : "Probably"} written about ${yearLabel(year)}`}
      lead={edited && "This is the answer for the text as it stood before your edits."}
    >
      {dating.cautions.map((caution) => (
        <Notice key={caution} tone="warning">
          {caution}
        </Notice>
      ))}
      <Facts
        facts={[
          {
            label: dating.classifier === "forest" ? `${share} of the votes` : `${share} likely`,
            value: spanLabel(interval),
          },
          {
            label: "Likeliest period",
            value: `${best.period} (${formatProbability(best.probability)})`,
          },
          {
            label: "Words known from the study",
            value: `${formatCount(dating.known)} of ${formatCount(dating.words)}`,
          },
        ]}
      />
      <ProbabilityFigure dating={dating} />
      <div className="columns">
        <Pulls direction="earlier" pulls={dating.earlier} />
        <Pulls direction="later" pulls={dating.later} />
      </div>
    </Section>
  );
}

function Pulls({ direction, pulls }: { direction: "earlier" | "later"; pulls: Pull[] }): ReactNode {
  const title = `Words that pulled it ${direction}`;
  return (
    <div className="card stack">
      <h3>{title}</h3>
      {pulls.length === 0 && <p className="muted">None did.</p>}
      <ol className="dating-pulls" data-direction={direction} aria-label={title}>
        {pulls.map(({ word, strength }) => (
          <li key={word}>
            <WordLink word={word} />
            <span
              role="img"
              aria-label={`${formatPercent(strength)} of the strongest pull`}
              style={{ width: formatPercent(strength, 1) }}
            />
          </li>
        ))}
      </ol>
    </div>
  );
}
