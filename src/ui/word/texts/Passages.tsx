import { type ReactNode, useState } from "react";
import { spoken } from "../../../study/api/corpus";
import type { Quotation, UseQuery } from "../../../study/api/words";
import { useResult } from "../../frame/use-result";
import { Await } from "../../kit/Await";
import { Button } from "../../kit/Button";
import { plural } from "../../kit/format";
import { ErrorNotice } from "../../kit/Notice";
import { useSubject } from "../subject";
import { PassageQuote } from "./PassageQuote";

const AT_FIRST = 3;
const MORE = 6;
const CONTEXT = 22;
const MORE_CONTEXT = 80;

interface Props extends Pick<UseQuery, "query" | "collocate"> {
  label: string;
  period: number;
  /** Set beside the heading. */
  action?: ReactNode;
}

/** A few uses from one period, each from another document while there are others. */
export function Passages({ label, query, period, collocate, action }: Props): ReactNode {
  const { key, source, periods } = useSubject();
  const [end, setEnd] = useState(AT_FIRST);
  const asked: UseQuery = { query, period, collocate, order: "mixed" };
  const result = useResult([key, asked, end], ({ texts }, task) =>
    texts.passages(source, asked, { start: 0, end, context: CONTEXT }, task),
  );
  const title = `“${label}”${collocate ? ` with “${collocate.word}”` : ""} in ${spoken(periods[period].label)}`;
  return (
    <div className="stack passages" role="group" aria-label={title}>
      <div className="row">
        <h3>{title}</h3>
        {result.latest && <span className="muted small">{plural(result.latest.total, "use")}</span>}
        {action}
      </div>
      <Await result={result} label="Finding passages" keep>
        {({ total, quotations }) => (
          <>
            {quotations.map((quotation, at) => (
              <WideningPassage key={at} quotation={quotation} also={collocate?.word} />
            ))}
            {total === 0 && <p className="muted">It is not used in this period.</p>}
            {quotations.length < total && (
              <Button small onPress={() => setEnd(end + MORE)}>
                More passages
              </Button>
            )}
          </>
        )}
      </Await>
    </div>
  );
}

interface WideningProps {
  quotation: Quotation;
  also?: string;
  /** How many times it starts widened. */
  widened?: number;
}

export function WideningPassage({ quotation, also, widened = 0 }: WideningProps): ReactNode {
  const { key, model } = useSubject();
  const [steps, setSteps] = useState(widened);
  const { id } = quotation;
  const wider = useResult(
    [key, id, steps],
    steps > 0
      ? ({ texts }) => texts.quote(model?.id, id, CONTEXT + steps * MORE_CONTEXT)
      : undefined,
  );
  const passage = wider.latest?.[0] ?? quotation;
  return (
    <PassageQuote {...{ passage, also }}>
      {(passage.moreBefore || passage.moreAfter) && (
        <Button small variant="quiet" onPress={() => setSteps(steps + 1)}>
          More context
        </Button>
      )}
      <ErrorNotice error={wider.error} />
    </PassageQuote>
  );
}
