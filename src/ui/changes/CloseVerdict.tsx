import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { type ChangeRow, closeRemark } from "../../study/api/changes";
import type { ChangeQuestion } from "../../study/services/change";
import { ReadClosely } from "../encoder/ReadClosely";
import { useAction, useResult } from "../frame/use-result";
import { ErrorNotice } from "../kit/Notice";
import { Waiting } from "../kit/Waiting";

/** What encoders make of a query's change: those that have read it, and one on request. */
export function CloseVerdict(props: ChangeQuestion): ReactNode {
  const { query, ...question } = props;
  const stored = useResult([props], ({ close }, task) => close.known(props, task));
  const [fresh, setFresh] = useState<ChangeRow>();
  const action = useAction(async ({ close }, task, encoder: string) => {
    setFresh((await close.rowsFor(question, [query], encoder, task)).rows[0]);
  });
  const stop = useEffectEvent(action.cancel);
  useEffect(() => () => stop(), []);

  const others = stored.value?.filter(({ close }) => close?.encoder !== fresh?.close?.encoder);
  return (
    <div className="stack close-verdict">
      {[...(fresh ? [fresh] : []), ...(others ?? [])].map((row, at) => (
        <p key={at}>{closeRemark(row)}</p>
      ))}
      {action.running ? (
        <Waiting label="Opening the encoder" progress={action.progress} onCancel={action.cancel} />
      ) : (
        <div className="row">
          <ReadClosely
            small
            about={`It reads uses of “${query}” on both sides, and says whether their sense moved.`}
            onRead={(encoder) => void action.run(encoder)}
          />
        </div>
      )}
      <ErrorNotice error={action.error} />
    </div>
  );
}
