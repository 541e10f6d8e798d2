import { mean } from "d3";
import { type ReactNode, useState } from "react";
import { type Accuracy, FOLDS, type Portrait, spanLabel } from "../../../study/api/epochs";
import type { EmotionScope } from "../../../study/services/epoch";
import { useResult } from "../../frame/use-result";
import { Await } from "../../kit/Await";
import { Button } from "../../kit/Button";
import { type Column, DataTable } from "../../kit/DataTable";
import { formatCount, formatPercent } from "../../kit/format";
import { Facts, Section } from "../../kit/Page";
import { TextField } from "../../kit/TextField";
import { useChoices } from "../use-epochs";

const METHODS = { squares: "Sum of squares", bestGuess: "Best guess" };
type Method = keyof typeof METHODS;
const METHOD_KEYS = Object.keys(METHODS) as Method[];

function AccuracyTable({ accuracy }: { accuracy: Accuracy }): ReactNode {
  const share = (title: string, value: (method: Method) => number): Column<Method> => ({
    title,
    value,
    width: 5.5,
    numeric: true,
    render: (method) => formatPercent(value(method)),
  });
  const columns = [
    { title: "Method", value: (method: Method) => METHODS[method] },
    ...accuracy.squares.map((_, run) => share(`Run ${run + 1}`, (method) => accuracy[method][run])),
    share("Mean", (method) => mean(accuracy[method])!),
    share("Random epoch", () => accuracy.randomBaseline),
    share("Largest epoch", () => accuracy.largestBaseline),
  ];
  return <DataTable label="Accuracy of the assignment" columns={columns} rows={METHOD_KEYS} />;
}

interface Props {
  portrait: Portrait;
  scope: EmotionScope;
}

function Sample({ portrait, scope }: Props): ReactNode {
  const { key } = useChoices();
  const [draft, setDraft] = useState("");
  const [text, setText] = useState("");
  const result = useResult(
    [key, scope, text],
    text ? ({ epochs }) => epochs.place(scope, text) : undefined,
  );
  const label = (epoch: number | null): string =>
    epoch === null ? "A tie" : spanLabel(portrait.byEpoch[epoch]);
  return (
    <>
      <TextField
        label="A text of your own"
        rows={4}
        value={draft}
        onChange={setDraft}
        hint="The accuracy above is for samples of whole documents. A short text is much less sure."
      />
      <Button isDisabled={!draft.trim()} onPress={() => setText(draft)}>
        Assign it to an epoch
      </Button>
      <Await result={result}>
        {(placement) => (
          <Facts
            facts={[
              ...METHOD_KEYS.map((method) => ({
                label: METHODS[method],
                value: label(placement[method]),
              })),
              { label: "Emotion words", value: formatCount(placement.words) },
            ]}
          />
        )}
      </Await>
    </>
  );
}

export function Characterisation(props: Props): ReactNode {
  const { accuracy, byEpoch } = props.portrait;
  const { ngrams } = useChoices().choices;
  const units = ngrams ? "years" : "documents";
  return (
    <Section
      title="Do emotions alone tell the epoch?"
      lead={`The ${units} are dealt into ${FOLDS} folds. Each fold is cut into up to ten samples, which are matched to the blueprints of the other folds: by the least sum of squared differences, or by best guess, in which each emotion votes for its nearest epoch.`}
    >
      {accuracy ? (
        <AccuracyTable accuracy={accuracy} />
      ) : (
        <p className="muted">
          Measuring this takes two epochs, and {2 * FOLDS} {units} with emotion words.
        </p>
      )}
      {!ngrams && byEpoch.filter(({ shares }) => shares).length > 1 && <Sample {...props} />}
    </Section>
  );
}
