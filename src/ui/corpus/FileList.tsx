import { type ReactNode, useMemo, useState } from "react";
import {
  type FileReport,
  formatDate,
  nameOf,
  omissionsOf,
  parseDate,
} from "../../study/api/corpus";
import { Editing } from "../frame/Editing";
import { Button } from "../kit/Button";
import { Segmented, Select } from "../kit/Choices";
import { type Column, DataTable } from "../kit/DataTable";
import { Dialog } from "../kit/Dialog";
import { formatCount, plural } from "../kit/format";
import { TextField } from "../kit/TextField";
import { DateField } from "./DateField";
import type { Amendments } from "./use-amendments";
import type { FileView } from "./use-file-view";

const YEARS_IN_NAME = [
  { value: "ask", label: "Ask me for each" },
  { value: "first", label: "The first is the date" },
  { value: "last", label: "The last is the date" },
] as const;

function remarksOn(file: FileReport): string {
  const described = file.describes?.files
    ? [`It describes ${plural(file.describes.files, "file")}.`]
    : [];
  return [...omissionsOf(file), ...described, ...file.notes].join(" ");
}

function columnsFor(open: FileView["open"]): Column<FileReport>[] {
  return [
    {
      title: "File",
      value: ({ path }) => path,
      render: ({ path }) => (
        <button type="button" className="file-name" onClick={() => open(path)}>
          {nameOf(path)}
          <span>{path.slice(0, -nameOf(path).length)}</span>
        </button>
      ),
    },
    {
      title: "Date",
      width: 7,
      value: ({ date }) => date && formatDate(date),
      render: ({ date, undated }) =>
        date
          ? formatDate(date)
          : undated.count > 0 && (
              <span className="badge" data-tone="warning">
                undated
              </span>
            ),
    },
    { title: "Dated by", width: 9, value: ({ dateSource }) => dateSource },
    {
      title: "Documents",
      width: 6.75,
      numeric: true,
      value: ({ documents }) => documents || undefined,
    },
    {
      title: "Words",
      width: 6.5,
      numeric: true,
      value: ({ tokens }) => tokens,
      render: ({ tokens }) => tokens > 0 && formatCount(tokens),
    },
    {
      title: "Remarks",
      width: 17,
      value: remarksOn,
      render: (file) => <span className="muted small">{remarksOn(file)}</span>,
    },
  ];
}

export function FileList({
  files,
  view,
  amend,
}: {
  files: FileReport[];
  view: FileView;
  amend: Amendments;
}): ReactNode {
  const [search, setSearch] = useState("");
  const [dialog, setDialog] = useState<"date" | "remove">();
  const [date, setDate] = useState("");
  const columns = useMemo(() => columnsFor(view.open), [view.open]);
  const leftOut = useMemo(() => files.filter((file) => omissionsOf(file).length > 0), [files]);
  const listed = useMemo(() => {
    const wanted = search.trim().toLowerCase();
    return (view.shown === "all" ? files : leftOut).filter(({ path }) =>
      path.toLowerCase().includes(wanted),
    );
  }, [files, leftOut, view.shown, search]);
  const undated = listed.filter((file) => file.undated.count > 0);
  const { yearInName } = amend.choices;
  const close = (): void => setDialog(undefined);

  return (
    <>
      <div className="toolbar">
        <Segmented
          label="Show"
          value={view.shown}
          onChange={view.show}
          options={[
            { value: "all", label: `All ${formatCount(files.length)}` },
            { value: "left-out", label: `Left out ${formatCount(leftOut.length)}` },
          ]}
        />
        <TextField label="Name contains" type="search" value={search} onChange={setSearch} />
        <Editing>
          {(yearInName !== "ask" || files.some((file) => file.undated.candidates.length > 1)) && (
            <Select
              label="Where a name has several years"
              options={YEARS_IN_NAME}
              value={yearInName}
              onChange={(yearInName) => amend.choose({ yearInName })}
            />
          )}
          {undated.length > 1 && (
            <Button onPress={() => setDialog("date")}>
              Date these {formatCount(undated.length)}…
            </Button>
          )}
          {listed.length > 0 && (
            <Button variant="quiet" onPress={() => setDialog("remove")}>
              Remove {listed.length === files.length ? "all" : "those listed"}…
            </Button>
          )}
        </Editing>
      </div>
      <DataTable
        label="Files"
        columns={columns}
        rows={listed}
        maxHeight="26rem"
        empty="No file fits."
      />

      {dialog === "date" && (
        <Dialog
          title={`Date ${plural(undated.length, "undated file")}`}
          onClose={close}
          confirm={{
            label: "Set the date",
            isDisabled: !parseDate(date),
            onPress() {
              amend.correct(undated.map(({ path }) => ({ path, choices: { date } })));
              close();
            },
          }}
        >
          <DateField value={date} onChange={setDate} />
          <p className="muted small">
            To give each its own, drop a table with a column of file names and a column of dates.
          </p>
        </Dialog>
      )}
      {dialog === "remove" && (
        <Dialog
          title={`Remove ${plural(listed.length, "file")}?`}
          onClose={close}
          confirm={{
            label: "Remove",
            danger: true,
            onPress() {
              amend.remove(listed.map(({ path }) => path));
              close();
            },
          }}
        >
          <p>
            They leave this study. Your own copies, and models that were trained on them, stay as
            they are.
          </p>
        </Dialog>
      )}
    </>
  );
}
