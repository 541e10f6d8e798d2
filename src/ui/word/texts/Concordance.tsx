import { ChevronLeft, ChevronRight, Download } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Order, Quotation, UseQuery } from "../../../study/api/words";
import { useAction, useResult } from "../../frame/use-result";
import { Await } from "../../kit/Await";
import { Button } from "../../kit/Button";
import { Select } from "../../kit/Choices";
import { Dialog } from "../../kit/Dialog";
import { download } from "../../kit/download";
import { formatCount, plural } from "../../kit/format";
import { ErrorNotice } from "../../kit/Notice";
import { Waiting } from "../../kit/Waiting";
import { periodNamed, useSubject } from "../subject";
import { useWordView } from "../word-view";
import { WideningPassage } from "./Passages";

const PAGE = 20;
const CONTEXT = 12;
const ORDER_OPTIONS: { value: Order; label: string }[] = [
  { value: "date", label: "Date" },
  { value: "left", label: "The words before" },
  { value: "right", label: "The words after" },
  { value: "document", label: "Document" },
  { value: "mixed", label: "At random" },
];

/** Every use of the term, a page at a time, with the word down the middle. */
export function Concordance(): ReactNode {
  const { key, term, model, periods } = useSubject();
  const [view, setView] = useWordView();
  const [opened, open] = useState<Quotation>();
  const period = periodNamed(periods, view.in);
  const query: UseQuery = { words: term.words, period, order: view.order };
  const page = Math.max(1, view.page);
  const start = (page - 1) * PAGE;
  const result = useResult([key, query, start], ({ words }) =>
    words.passages(model?.id, query, { start, end: start + PAGE, context: CONTEXT }),
  );
  const save = useAction(async ({ words }, task) => {
    const file = await words.concordanceFile(model?.id, query, task);
    download(file, `${term.label} concordance ${view.in ?? ""}`.trim(), "csv");
  });
  const total = result.latest?.total ?? 0;
  const pages = Math.max(1, Math.ceil(total / PAGE));
  const turn = (to: number): void => void setView({ page: Math.min(pages, Math.max(1, to)) });

  return (
    <>
      <div className="toolbar">
        <Select
          label="Period"
          inline
          value={period ?? -1}
          options={[
            { value: -1, label: "All" },
            ...periods.map(({ label }, value) => ({ value, label })),
          ]}
          onChange={(period) => void setView({ in: periods[period]?.label ?? null, page: null })}
        />
        <Select
          label="Sort by"
          inline
          value={view.order}
          options={ORDER_OPTIONS}
          onChange={(order) => void setView({ order, page: null })}
        />
      </div>
      <Await result={result} label="Finding every use" keep>
        {({ quotations }) => <Lines quotations={quotations} onOpen={open} />}
      </Await>
      <div className="table-foot">
        <div className="row muted small">
          <Button
            small
            icon={ChevronLeft}
            aria-label="Previous page"
            onPress={() => turn(page - 1)}
          />
          <Button small icon={ChevronRight} aria-label="Next page" onPress={() => turn(page + 1)} />
          <span role="status">
            {result.latest &&
              `${plural(total, "use")} · page ${formatCount(page)} of ${formatCount(pages)}`}
          </span>
        </div>
        <Button
          small
          variant="quiet"
          icon={Download}
          aria-label="Save every use as CSV"
          isPending={save.running}
          onPress={() => void save.run()}
        >
          CSV
        </Button>
      </div>
      {save.running && <Waiting label="Gathering every use" progress={save.progress} />}
      <ErrorNotice error={save.error} />
      {opened && (
        <Dialog title={`“${opened.match}” in context`} wide onClose={() => open(undefined)}>
          <WideningPassage quotation={opened} widened={1} />
        </Dialog>
      )}
    </>
  );
}

function Lines(props: { quotations: Quotation[]; onOpen: (opened: Quotation) => void }): ReactNode {
  return (
    <div className="table-frame">
      <table className="table concordance" aria-label="Concordance">
        <thead>
          <tr>
            {["Date", "Before", "Word", "After", "Document"].map((title) => (
              <th key={title} scope="col">
                {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody translate="no">
          {props.quotations.map((quotation, at) => (
            <tr key={at}>
              <td>{quotation.date}</td>
              <td>
                <div>
                  <span>{quotation.before}</span>
                </div>
              </td>
              <td>
                <button
                  type="button"
                  title="Read more context"
                  onClick={() => props.onOpen(quotation)}
                >
                  <mark>{quotation.match}</mark>
                </button>
              </td>
              <td>{quotation.after}</td>
              <td title={quotation.source}>{quotation.source}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
