import type { ReactNode } from "react";
import type { PeriodMisreadings } from "../../study/api/corpus";
import { useManifest } from "../frame/study-context";
import { useResult } from "../frame/use-result";
import { Await } from "../kit/Await";
import { Figure } from "../kit/Figure";
import { PeriodBars } from "./PeriodBars";

/** The axis always reaches the rate of a poor scan, so that clean texts look clean. */
const POOR_SCAN = 20;

const rateOf = ({ misread, tokens }: PeriodMisreadings): number => (10_000 * misread) / tokens;
const examplesOf = ({ examples }: PeriodMisreadings): string[] =>
  examples.map(([misread, meant]) => `${misread} for ${meant}`);

export function Misreadings(): ReactNode {
  const { corpus, division } = useManifest();
  const found = useResult([corpus, division], (services, task) =>
    services.corpus.misreadings(task),
  );
  return (
    <Await result={found} keep>
      {(periods) =>
        periods.length > 0 && (
          <Figure
            title="OCR noise"
            caption="Uses, in 10,000 words, of rare words that look like a far commoner one, as “tbe” does “the”. Clean texts have up to about 5, by chance. Above 10, suspect the scan: point at a bar for examples. Only Latin letters are checked."
            csv={() => [
              ["period", "words", "likely misreadings", "examples"],
              ...periods.map((one) => [
                one.label,
                one.tokens,
                one.misread,
                examplesOf(one).join("; "),
              ]),
            ]}
          >
            <PeriodBars
              label="Likely misreadings in 10,000 words, by period"
              bars={periods.map((period) => ({
                label: period.label,
                value: rateOf(period),
                detail: [
                  `${period.label}: ${rateOf(period).toFixed(1)} in 10,000`,
                  ...examplesOf(period),
                ].join("\n"),
              }))}
              format={String}
              reach={POOR_SCAN}
            />
          </Figure>
        )
      }
    </Await>
  );
}
