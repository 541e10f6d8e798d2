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
import { ScopeBar } from "../ScopeBar";
import { periodNamed, useSubject } from "../subject";
import { useWordView } from "../word-view";
import { WideningPassage } from "./Passages";

const PAGE = 20;
const CONTEXT = 12;
const FACET_COLUMNS = 2;
const ORDER_OPTIONS: { order: Order; label: string }[] = [
  { order: "date", label: "Date" },
  { order: "left", label: "The words before" },
  { order: "right", label: "The words after" },
  { order: "document", label: "Document" },
  { order: "mixed", label: "At random" },
];

/** Every use of the term, a page at a time, with the word down the middle. */
export function Concordance(): ReactNode {
  const { key, model, source, term, periods } = useSubject();
  const [view, setView] = useWordView();
  const [opened, open] = useState<Quotation>();
  const period = periodNamed(periods, view.in);
  const { value: facets = [] } = useResult([key], ({ texts }) => texts.facets(source.model));
  const order: Order = view.by === null ? view.order : { facet: view.by };
  const query: UseQuery = { query: term.query, period, order };
  const orders = [
    ...ORDER_OPTIONS,
    ...facets.map(({ name }) => ({ order: { facet: name }, label: name })),
  ];
  // The one that it is sorted by is always among those shown.
  const shown = facets
    .map(({ name }) => name)
    .filter((name, at) => at < FACET_COLUMNS || name === view.by);
  const page = Math.max(1, view.page);
  const start = (page - 1) * PAGE;
  const result = useResult([key, query, start], ({ texts }, task) =>
    texts.passages(source, query, { start, end: start + PAGE, context: CONTEXT }, task),
  );
  const save = useAction(async ({ texts }, task) => {
    const file = await texts.concordanceFile(source, query, task);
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
          value={JSON.stringify(order)}
          options={orders.map(({ order, label }) => ({ value: JSON.stringify(order), label }))}
          onChange={(value) => {
            const next: Order = JSON.parse(value);
            void setView(
              typeof next === "string"
                ? { order: next, by: null, page: null }
                : { order: null, by: next.facet, page: null },
            );
          }}
        />
        <ScopeBar model={model} />
      </div>
      <Await result={result} label="Finding every use" keep>
        {({ quotations }) => <Lines quotations={quotations} facets={shown} onOpen={open} />}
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

function Lines(props: {
  quotations: Quotation[];
  facets: string[];
  onOpen: (opened: Quotation) => void;
}): ReactNode {
  return (
    <div className="table-frame">
      <table className="table concordance" aria-label="Concordance">
        <thead>
          <tr>
            {["Date", "Before", "Word", "After", ...props.facets, "Document"].map((title, at) => (
              <th key={at} scope="col">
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
              {props.facets.map((name) => (
                <td key={name} className="concordance-facet">
                  {Object.hasOwn(quotation.facets, name) && quotation.facets[name]}
                </td>
              ))}
              <td title={quotation.source}>{quotation.source}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
