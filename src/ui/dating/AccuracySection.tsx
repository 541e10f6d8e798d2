import { type ReactNode, useState } from "react";
import { type Accuracy, bandFor, INTERVAL } from "../../study/api/dating";
import type { DatingRequest } from "../../study/services/dating";
import { useResult } from "../frame/use-result";
import { Await } from "../kit/Await";
import { Button } from "../kit/Button";
import { formatCount, formatPercent, plural } from "../kit/format";
import { Notice } from "../kit/Notice";
import { Section } from "../kit/Page";

interface Props {
  request: DatingRequest;
  /** The words of the text that is being dated. */
  length?: number;
}

export function AccuracySection({ request, length }: Props): ReactNode {
  const [asked, setAsked] = useState(false);
  const result = useResult([request, asked], async ({ dating }, task) =>
    !asked && (await dating.accuracyNeedsTraining(request)) ? null : dating.accuracy(request, task),
  );
  const forest = request.classifier === "forest";
  return (
    <Section title="How often is it right?">
      <Await result={result} label="Trying it on documents that it has not seen">
        {(accuracy) =>
          accuracy ? (
            <Figures accuracy={accuracy} length={length} forest={forest} />
          ) : (
            <Notice action={<Button onPress={() => setAsked(true)}>Measure it</Button>}>
              This model's vectors have seen every document, so a fair test must train them again
              without a fifth of the documents. That takes about as long as the model took.
            </Notice>
          )
        }
      </Await>
    </Section>
  );
}

function Figures(props: { accuracy: Accuracy; length?: number; forest: boolean }): ReactNode {
  const { accuracy, length, forest } = props;
  const { bands, works, heldOut } = accuracy;
  const passages = bands.reduce((sum, band) => sum + band.passages, 0);
  const current = length === undefined ? undefined : bandFor(accuracy, length);
  const source =
    heldOut === "parts" ? `${plural(works, "part")} of files` : plural(works, "document");
  return (
    <>
      <p className="lead">
        Measured on {plural(passages, "passage")} from {source}, each dated{" "}
        {forest
          ? "by vectors and a forest that were trained without them."
          : "by a classifier that had learnt nothing from the passage's source, and that uses no vectors."}{" "}
        A text of another kind than the study's, in genre, country or quality of transcription, will
        be dated less well than this.
      </p>
      {heldOut === "parts" && (
        <Notice tone="warning" title="These figures are probably too kind">
          Most periods are a single file, so only parts of files could be held out, and the
          classifier may have known a work from its other parts. Its probabilities are too sure for
          the same reason. Give each document a file of its own for a fair measure.
        </Notice>
      )}
      <div className="table-frame" tabIndex={0} role="region" aria-label="Accuracy by length">
        <table className="table dating-accuracy">
          <thead>
            <tr>
              <th scope="col">Words</th>
              {[
                "Right period",
                "Mean error",
                `Inside the ${formatPercent(INTERVAL)} range`,
                "Passages",
              ].map((title) => (
                <th key={title} scope="col" className="numeric">
                  {title}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {bands.map((band) => (
              <tr key={band.shortest} data-current={band === current || undefined}>
                <th scope="row">
                  {formatCount(band.shortest)}–{formatCount(band.longest)}{" "}
                  {band === current && <span className="badge">like yours</span>}
                </th>
                <td className="numeric">
                  {formatPercent(band.rightPeriod)}
                  <small>guessing: {formatPercent(band.guess.rightPeriod)}</small>
                </td>
                <td className="numeric">
                  {band.meanError.toFixed(1)} years
                  <small>guessing: {band.guess.meanError.toFixed(1)}</small>
                </td>
                <td className="numeric">{formatPercent(band.coverage)}</td>
                <td className="numeric">{formatCount(band.passages)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <p className="small muted">
        Guessing is always naming the commonest period, or the middle year, whatever the text says.
      </p>
    </>
  );
}
