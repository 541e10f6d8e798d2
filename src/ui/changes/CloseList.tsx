import { parseAsString, useQueryState } from "nuqs";
import { type ReactNode, useEffect, useEffectEvent, useMemo, useState } from "react";
import type { ChangeList, CloseReading, Comparison } from "../../study/api/changes";
import { isSettled, withReading } from "../../study/api/changes";
import type { Model } from "../../study/model";
import { ReadClosely } from "../encoder/ReadClosely";
import { useAction, useResult } from "../frame/use-result";
import { Select } from "../kit/Choices";
import { plural } from "../kit/format";
import { ErrorNotice } from "../kit/Notice";
import { Waiting } from "../kit/Waiting";
import { ChangeResults } from "./ChangeResults";

const CORPUS = "corpus";

interface Props {
  model: Model;
  comparison: Comparison;
  list: ChangeList;
}

/** The list as the corpus's own vectors order it or, as far as one has read, an encoder. */
export function CloseList({ model, comparison, list }: Props): ReactNode {
  const [measure, setMeasure] = useQueryState("measure", parseAsString);
  const stored = useResult([model.id, comparison], ({ close }) =>
    close.readings(model.id, comparison),
  );
  const [live, setLive] = useState<CloseReading[]>([]);
  const action = useAction(({ close }, task, encoder: string) => {
    let isFirst = true;
    return close.list(model.id, comparison, encoder, task, (reading) => {
      const { digest } = reading.encoder;
      setLive((all) => [reading, ...all.filter(({ encoder }) => encoder.digest !== digest)]);
      if (isFirst) void setMeasure(digest);
      isFirst = false;
    });
  });
  const stop = useEffectEvent(action.cancel);
  useEffect(() => () => stop(), []);

  const readings = [...live, ...(stored.value ?? [])].filter(
    ({ encoder }, at, all) => all.findIndex((one) => one.encoder.digest === encoder.digest) === at,
  );
  const reading =
    measure === CORPUS
      ? undefined
      : (readings.find(({ encoder }) => encoder.digest === measure) ?? readings[0]);
  const shown = useMemo(() => (reading ? withReading(list, reading) : list), [list, reading]);
  if (stored.loading) return null;

  const canRead = list.hasKinds && list.rows.some(({ finding }) => finding !== "none");
  const controls = (canRead || readings.length > 0) && (
    <div className="stack" role="group" aria-label="Close reading">
      <div className="row">
        {!action.running && (
          <ReadClosely
            about="It reads the leading words of this list and orders them anew, which takes a few minutes."
            onRead={(encoder) => void action.run(encoder)}
          />
        )}
        {readings.length > 0 && (
          <Select
            inline
            label="Measure"
            options={[
              { value: CORPUS, label: "The corpus’s own vectors" },
              ...readings.map(({ encoder }) => ({
                value: encoder.digest,
                label: `Encoder: ${encoder.name}`,
              })),
            ]}
            value={reading?.encoder.digest ?? CORPUS}
            onChange={(digest) => void setMeasure(digest)}
          />
        )}
        {reading && (
          <span className="muted small">
            {plural(reading.words.length, "word")} read closely
            {isSettled(reading) ? ", and the order has settled." : " so far."}
          </span>
        )}
      </div>
      {action.running && (
        <Waiting label="Opening the encoder" progress={action.progress} onCancel={action.cancel} />
      )}
      <ErrorNotice error={action.error ?? stored.error} />
    </div>
  );
  return <ChangeResults {...{ model, comparison, controls }} list={shown} />;
}
