import { Check, X } from "lucide-react";
import type { ComponentProps, KeyboardEvent, ReactNode } from "react";
import type { ChangeRow, Comparison, ListedCell, Mark } from "../../study/api/changes";
import { cautionsOn, closeRemark, formatP, remarksOn } from "../../study/api/changes";
import { Editing } from "../frame/Editing";
import { useManifest, useReadOnly } from "../frame/study-context";
import { useAction, useResult } from "../frame/use-result";
import { Button } from "../kit/Button";
import { plural } from "../kit/format";
import { ErrorNotice } from "../kit/Notice";
import { WordLink } from "../kit/WordLink";
import { PassageQuote } from "../word/texts/PassageQuote";
import { KindEvidence } from "./KindEvidence";
import { Sparkline } from "./Sparkline";
import { WordLinks } from "./WordLinks";

const PASSAGES = 3;
const MARK_KEYS: Record<string, Mark["mark"]> = { r: "right", w: "wrong" };

interface Subject {
  model: string;
  comparison: Comparison;
  row: ChangeRow;
}

interface Props extends Subject, ComponentProps<"li"> {
  cells: ListedCell[];
  /** Whether the list's rows rest on more than one measure. */
  namesMeasure: boolean;
  /** Whether the list is in the order of the ranks. */
  ranked: boolean;
  mark?: Mark["mark"];
  /** After a mark is made by key. */
  onMarked: () => void;
  onOpen: (word: string) => void;
}

/** A row of the list, with all that is needed to judge it. */
export function ChangeCard(props: Props): ReactNode {
  const {
    model,
    comparison,
    row,
    cells,
    ranked,
    namesMeasure,
    mark,
    onMarked,
    onOpen,
    onKeyDown,
    ...item
  } = props;
  const { word, kind, finding, timing } = row;
  const changed = finding !== "none";
  const readOnly = useReadOnly();
  const marking = useAction(({ changes }, _, next?: Mark["mark"]) =>
    changes.mark(model, comparison, { word, kind }, next),
  );

  function onKey(event: KeyboardEvent<HTMLLIElement>): void {
    const next = MARK_KEYS[event.key];
    if (!next || readOnly || event.ctrlKey || event.metaKey || event.altKey)
      return onKeyDown?.(event);
    void marking.run(next);
    onMarked();
  }

  return (
    <li
      {...item}
      className="card change"
      tabIndex={0}
      aria-label={word}
      data-word={word}
      data-mark={mark}
      onKeyDown={onKey}
    >
      <div className="change-head">
        {ranked && <span className="muted change-rank">{row.rank}</span>}
        <h3>
          <WordLink word={word} />
        </h3>
        {(kind || !changed) && (
          <span className="change-kind" data-kind={changed ? kind : undefined}>
            {changed ? kind : "no evidence of change"}
            {finding === "possible" && "?"}
          </span>
        )}
        {timing?.shape && <Sparkline row={row} cells={cells} />}
        <span className="muted small change-figures">
          {changed && timing?.shape && `From ${timing.onset}, ${timing.shape} · `}
          size {row.size.toFixed(2)} ({kind ? `${row.atLeast.toFixed(2)}–` : "at most "}
          {row.atMost.toFixed(2)}) · q {formatP(row.q)} · {plural(row.uses, "use")}
        </span>
        <div className="row">
          <Editing>
            {(["right", "wrong"] as const).map((own) => (
              <Button
                key={own}
                small
                icon={own === "right" ? Check : X}
                aria-label={`Mark ${word} ${own}`}
                aria-pressed={mark === own}
                onPress={() => void marking.run(mark === own ? undefined : own)}
              >
                {own === "right" ? "Right" : "Wrong"}
              </Button>
            ))}
          </Editing>
          <Button small aria-label={`Read the evidence on ${word}`} onPress={() => onOpen(word)}>
            Read
          </Button>
        </div>
      </div>
      {marking.error !== undefined && <ErrorNotice error={marking.error} />}
      {namesMeasure && (
        <p className="muted small">
          {row.close
            ? closeRemark(row)
            : "Not read closely: this rests on the corpus’s own vectors."}
        </p>
      )}
      <KindEvidence
        {...{ row, comparison }}
        remarks={[...remarksOn(row, comparison), ...cautionsOn(row)]}
      />
      <Sides {...{ model, comparison, row }} />
    </li>
  );
}

/** Passages only if the word changed: those picked for their contrast would make a story of chance. */
function Sides({ model, comparison, row: { word, finding } }: Subject): ReactNode {
  const key = [model, comparison, word];
  const quoted = useManifest().hasTexts && finding !== "none";
  const near = useResult(key, ({ changes }) => changes.neighbours(model, comparison, [word]));
  const typical = useResult(
    key,
    quoted
      ? ({ changes }, task) => changes.typicalUses({ model, comparison, query: word }, task)
      : undefined,
  );
  const grouped = comparison.kind === "groups";
  if (typical.error) return <ErrorNotice error={typical.error} />;
  if (grouped && !quoted) return null;
  return (
    <div className="change-sides" data-quoted={quoted || undefined} aria-busy={typical.loading}>
      {[0, 1].map((side) => {
        const [neighbours, found] = [near.value?.[0][side], typical.value?.[side]];
        return (
          <div key={side}>
            <p className="small">
              <strong>
                {grouped
                  ? comparison.values[side]
                  : (found?.label ?? neighbours?.period ?? ["Before", "After"][side])}
              </strong>
              {neighbours && (
                <>
                  <span className="muted"> · like </span>
                  <WordLinks words={neighbours.words} />
                </>
              )}
            </p>
            {found?.passages.slice(0, PASSAGES).map((passage) => (
              <PassageQuote key={passage.id} passage={passage} />
            ))}
          </div>
        );
      })}
    </div>
  );
}
