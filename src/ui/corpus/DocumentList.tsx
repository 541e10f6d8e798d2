import { type ReactNode, useMemo, useState } from "react";
import { formatDate, type ListedDocument, type Omission } from "../../study/api/corpus";
import { Editing } from "../frame/Editing";
import { useManifest, useServices } from "../frame/study-context";
import { useResult } from "../frame/use-result";
import { Await } from "../kit/Await";
import { Button } from "../kit/Button";
import { Checkbox } from "../kit/Choices";
import { type Column, DataTable } from "../kit/DataTable";
import { formatCount } from "../kit/format";
import { TextField } from "../kit/TextField";
import type { FileView } from "./use-file-view";
import { useSettled } from "./use-settled";

const MOST_ROWS = 5000;
const OPENING_WORDS = 14;

const OMISSIONS: Record<Omission, string> = {
  excluded: "by you",
  filtered: "by a filter",
  years: "outside the years",
  straddling: "spans periods",
  copy: "a reprint",
};

const reasonOf = ({ omission }: ListedDocument): string => (omission ? OMISSIONS[omission] : "");

function Opening({ corpus, number }: { corpus: string; number: number }): ReactNode {
  const isPresent = useManifest().corpus === corpus;
  const { value } = useResult(
    [corpus, number],
    isPresent ? (services) => services.corpus.openings([number]) : undefined,
  );
  return (
    <span className="muted small document-opening" dir="auto">
      {value?.[0].filter(Boolean).slice(0, OPENING_WORDS).join(" ")}
    </span>
  );
}

function Exclusion({ row: { name, omission } }: { row: ListedDocument }): ReactNode {
  const { documents } = useServices();
  const action = omission === "excluded" ? "Put back" : "Leave out";
  return (
    <Editing>
      <Button
        small
        aria-label={`${action} ${name}`}
        onPress={() => void documents.exclude([name], omission !== "excluded")}
      >
        {action}
      </Button>
    </Editing>
  );
}

function columnsFor(corpus: string): Column<ListedDocument>[] {
  return [
    {
      title: "Document",
      value: ({ name }) => name,
      render: ({ name, number }) => (
        <>
          {name}
          <Opening {...{ corpus, number }} />
        </>
      ),
    },
    {
      title: "Date",
      width: 7.5,
      value: ({ date }) => formatDate(date),
      sortBy: ({ date }) => date.from,
    },
    {
      title: "Words",
      width: 6.5,
      numeric: true,
      value: ({ tokens }) => tokens,
      render: ({ tokens }) => formatCount(tokens),
    },
    {
      title: "Left out",
      width: 9,
      value: reasonOf,
      render: (row) =>
        row.omission && (
          <span className="badge" data-tone="warning">
            {reasonOf(row)}
          </span>
        ),
    },
    { title: "Next model", width: 8, render: (row) => <Exclusion row={row} /> },
  ];
}

/** Every document or row of the corpus, each of which can be left out of the next model. */
export function DocumentList({ view }: { view: FileView }): ReactNode {
  const { corpus, division } = useManifest();
  const { documents } = useServices();
  const [text, setText] = useState("");
  const search = { text: useSettled(text), leftOutOnly: view.shown === "left-out" };
  const list = useResult([corpus, division, search], () => documents.list(search, MOST_ROWS));
  const listed = list.latest?.corpus;
  const columns = useMemo(() => (listed ? columnsFor(listed) : []), [listed]);
  const { found = 0, excluded = 0 } = list.value ?? {};

  return (
    <>
      <div className="toolbar">
        <TextField
          label="Name or metadata contains"
          type="search"
          value={text}
          onChange={setText}
        />
        <Checkbox
          label="Only those left out"
          value={search.leftOutOnly}
          onChange={(on) => view.show(on ? "left-out" : "all")}
        />
        <Editing>
          {search.text.trim() && found > excluded && found > 1 && (
            <Button onPress={() => void documents.exclude(search, true)}>
              Leave out these {formatCount(found)}
            </Button>
          )}
          {excluded > 1 && (
            <Button onPress={() => void documents.exclude(search, false)}>
              Put back {formatCount(excluded)}
            </Button>
          )}
        </Editing>
      </div>
      <Await result={list} label="Listing the documents" keep>
        {({ rows, found }) => (
          <>
            <DataTable
              label="Documents"
              columns={columns}
              rows={rows}
              maxHeight="26rem"
              empty="No document fits."
              csv={async () => [
                ["Document", "Date", "Words", "Left out"],
                ...(await documents.list(search)).rows.map((row) => [
                  row.name,
                  formatDate(row.date),
                  row.tokens,
                  reasonOf(row),
                ]),
              ]}
            />
            {found > rows.length && (
              <p className="muted small">
                These are the first of {formatCount(found)}. Search to reach the others. The CSV has
                them all.
              </p>
            )}
          </>
        )}
      </Await>
    </>
  );
}
