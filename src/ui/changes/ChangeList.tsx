import { type KeyboardEvent, type ReactNode, useEffect, useMemo, useRef } from "react";
import type { ChangeList as List, ChangeRow, Comparison } from "../../study/api/changes";
import { comparisonName, markFinder, ROWS_WITH_NEIGHBOURS, sheetOf } from "../../study/api/changes";
import type { Model } from "../../study/model";
import { useManifest, useServices } from "../frame/study-context";
import { Button } from "../kit/Button";
import { CsvButton } from "../kit/CsvButton";
import { formatCount, plural } from "../kit/format";
import { ChangeCard } from "./ChangeCard";

const PAGE = 20;
const STEPS: Record<string, number> = { j: 1, k: -1 };

const PINNED = [
  "word",
  "kind",
  "finding",
  "size",
  "close_size",
  "at_least",
  "at_most",
  "q",
  "onset",
  "uses",
  "before",
  "after",
];

interface Props {
  model: Model;
  comparison: Comparison;
  list: List;
  rows: ChangeRow[];
  /** Names what is listed, as in "meaning". */
  showing: string;
  ranked: boolean;
  page: number;
  onPage: (page: number) => void;
  onOpen: (word: string) => void;
}

/** The rows a page at a time, in the page's own flow. */
export function ChangeList(props: Props): ReactNode {
  const { model, comparison, list, rows, showing, ranked, onPage, onOpen } = props;
  const { changes } = useServices();
  const { marks } = useManifest();
  const markOf = useMemo(
    () => markFinder(marks, comparison, model.periods),
    [marks, comparison, model],
  );
  const pages = Math.max(1, Math.ceil(rows.length / PAGE));
  const page = Math.max(1, Math.min(pages, props.page));
  const first = (page - 1) * PAGE;
  const shown = rows.slice(first, first + PAGE);
  const marked = rows.flatMap((row) => markOf(row) ?? []);

  const frame = useRef<HTMLOListElement>(null);
  /** The row that takes the focus once the page has turned. */
  const landing = useRef<number>(undefined);
  const cards = (): HTMLElement[] => [...(frame.current?.children ?? [])] as HTMLElement[];
  // The place is kept with the history's entry, so that Back and a reload return to it.
  useEffect(() => land(cards().find(({ dataset }) => dataset.word === history.state?.place)), []);
  useEffect(() => {
    if (landing.current !== undefined) land(cards().at(landing.current));
    landing.current = undefined;
  }, [page]);

  function turn(step: number, row = 0): void {
    if (page + step < 1 || page + step > pages) return;
    landing.current = row;
    onPage(page + step);
  }

  function move(from: number, step: number): void {
    if (shown[from + step]) land(cards()[from + step]);
    else turn(step, step > 0 ? 0 : -1);
  }

  function onKey(event: KeyboardEvent, index: number): void {
    if (event.ctrlKey || event.metaKey || event.altKey || !STEPS[event.key]) return;
    move(index, STEPS[event.key]);
  }

  async function csv() {
    const top = rows.slice(0, ROWS_WITH_NEIGHBOURS).map(({ word }) => word);
    const neighbours = await changes.neighbours(model.id, comparison, top);
    return sheetOf(list, comparison, rows, neighbours, markOf);
  }

  async function pinned() {
    const sheet = await csv();
    const columns = PINNED.map((name) => sheet[0].indexOf(name)).filter((at) => at >= 0);
    return sheet.map((row) => columns.map((at) => row[at]));
  }

  const keep = (word: string): void => history.replaceState({ ...history.state, place: word }, "");
  const name = `Changes ${comparisonName(comparison, model.periods)}`;
  return (
    <div className="stack">
      <div className="row change-summary">
        <span className="muted small" role="status">
          {plural(rows.length, "word")}
          {marked.length > 0 &&
            `; you marked ${formatCount(marked.filter((mark) => mark === "right").length)} of ${formatCount(marked.length)} right`}
        </span>
        <span className="muted small change-keys">
          In a row: <kbd>r</kbd> right, <kbd>w</kbd> wrong, <kbd>j</kbd> next, <kbd>k</kbd> previous
        </span>
        <CsvButton label="Changes" fileName={`${name}, ${showing}`} rows={csv} pinned={pinned} />
      </div>
      {rows.length === 0 && <p className="card muted">No tested word belongs here.</p>}
      <ol ref={frame} className="change-list" aria-label="Changes">
        {shown.map((row, index) => (
          <ChangeCard
            key={row.word}
            {...{ comparison, row, ranked, onOpen }}
            model={model.id}
            cells={list.cells}
            namesMeasure={list.encoder !== undefined}
            mark={markOf(row)}
            onMarked={() => move(index, 1)}
            onKeyDown={(event) => onKey(event, index)}
            onFocus={() => keep(row.word)}
            onPointerDown={() => keep(row.word)}
          />
        ))}
      </ol>
      {pages > 1 && (
        <nav className="row change-pages" aria-label="Pages of the list">
          <Button isDisabled={page === 1} onPress={() => turn(-1)}>
            Previous
          </Button>
          <span className="muted small">
            {formatCount(first + 1)}–{formatCount(first + shown.length)} of{" "}
            {formatCount(rows.length)}
          </span>
          <Button isDisabled={page === pages} onPress={() => turn(1)}>
            Next
          </Button>
        </nav>
      )}
    </div>
  );
}

function land(card?: HTMLElement): void {
  card?.focus({ preventScroll: true });
  card?.scrollIntoView({ block: "start" });
}
