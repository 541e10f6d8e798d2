import { ArrowRight, ChevronLeft, ChevronRight, X } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { useHref } from "../../frame/view";
import { Button, LinkButton } from "../../kit/Button";
import { type Reading, useSubject } from "../subject";
import { useWordView } from "../word-view";
import { Passages } from "./Passages";

/** Passages along the foot of the window, so that the reader keeps their place on the page. */
export function ReadingPane({ reading }: { reading: Reading }): ReactNode {
  const { term, periods, read } = useSubject();
  const [{ position }] = useWordView();
  const href = useHref();
  const pane = useRef<HTMLElement>(null);
  const opener = useRef<Element>(null);
  const { period, beside, collocate } = reading;
  const other = beside?.word ?? collocate;
  const id = JSON.stringify(reading);

  useEffect(() => {
    if (pane.current!.contains(document.activeElement)) return;
    opener.current = document.activeElement;
    opener.current?.scrollIntoView({ block: "nearest", behavior: "smooth" });
    pane.current!.focus({ preventScroll: true });
  }, [id]);

  function close(): void {
    read(undefined);
    (opener.current as HTMLElement | null)?.focus({ preventScroll: true });
  }

  function step(by: number): void {
    const next = period + by;
    if (!periods[next]) return;
    const together = beside?.period === period;
    read({ ...reading, period: next, beside: together ? { ...beside, period: next } : beside });
  }

  return (
    <aside
      ref={pane}
      className="reading-pane"
      aria-label="Passages"
      tabIndex={-1}
      onKeyDown={({ key }) => key === "Escape" && close()}
    >
      <div className="row reading-pane-bar">
        <Button small icon={ChevronLeft} aria-label="Earlier period" onPress={() => step(-1)} />
        <strong>{periods[period].label}</strong>
        <Button small icon={ChevronRight} aria-label="Later period" onPress={() => step(1)} />
        {other && (
          <LinkButton small icon={ArrowRight} href={href({ screen: "word", word: other })}>
            Go to “{other}”
          </LinkButton>
        )}
        <Button small variant="quiet" icon={X} aria-label="Close passages" onPress={close} />
      </div>
      <div key={id} className="columns reading-pane-body">
        <Passages
          label={term.label}
          query={term.query}
          period={period}
          collocate={collocate ? { word: collocate, position } : undefined}
        />
        {beside && <Passages label={beside.word} query={beside.word} period={beside.period} />}
      </div>
    </aside>
  );
}
