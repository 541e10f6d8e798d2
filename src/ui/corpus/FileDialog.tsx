import { Fragment, type ReactNode, useState } from "react";
import type { FileChoices } from "../../study/api/corpus";
import {
  type FileReport,
  formatDate,
  nameOf,
  omissionsOf,
  parseDate,
} from "../../study/api/corpus";
import { useManifest, useReadOnly } from "../frame/study-context";
import { useResult } from "../frame/use-result";
import { Await } from "../kit/Await";
import { Button } from "../kit/Button";
import { Select } from "../kit/Choices";
import { Dialog } from "../kit/Dialog";
import { plural } from "../kit/format";
import { Notice } from "../kit/Notice";
import { DateField } from "./DateField";
import { EncodingChooser } from "./EncodingChooser";
import type { Amendments } from "./use-amendments";

interface Props {
  file: FileReport;
  amend: Amendments;
  onClose: () => void;
}

export function FileDialog({ file, amend, onClose }: Props): ReactNode {
  const { path, problem, table, undated } = file;
  const readOnly = useReadOnly();
  const [changes, setChanges] = useState<FileChoices>({});
  const change = (more: FileChoices): void => setChanges({ ...changes, ...more });
  const chosen = { textColumn: table?.text, dateColumn: table?.date, ...file.choices, ...changes };
  const columns = table?.columns.map((name) => ({ value: name, label: name })) ?? [];
  const omissions = omissionsOf(file);
  const facts = [
    path.slice(0, -nameOf(path).length),
    file.format === "unknown" ? "" : file.format,
    file.documents > 1 ? plural(file.documents, "document") : "",
    file.tokens > 0 ? plural(file.tokens, "word") : "",
  ];
  // Where the user is asked to choose between columns, accepting the first is a choice too.
  const choices =
    problem?.kind === "columns" ? { ...chosen, dateColumn: chosen.dateColumn ?? "" } : changes;
  const isReady =
    Object.keys(choices).length > 0 && (!chosen.date || parseDate(chosen.date) !== undefined);

  function apply(): void {
    amend.correct([{ path, choices }]);
    onClose();
  }
  function remove(): void {
    amend.remove([path]);
    onClose();
  }

  return (
    <Dialog
      wide
      title={nameOf(path)}
      onClose={onClose}
      confirm={
        problem && !file.canReread
          ? undefined
          : { label: "Apply", onPress: apply, isDisabled: !isReady || readOnly }
      }
    >
      <p className="muted small file-facts">{facts.filter(Boolean).join(" · ")}</p>
      {omissions.length > 0 && <Notice tone="warning">{omissions.join(" ")}</Notice>}
      {file.notes.length > 0 && <Notice>{file.notes.join(" ")}</Notice>}
      {file.canReread && (problem?.kind === "encoding" || file.choices.encoding) && (
        <EncodingChooser
          path={path}
          value={chosen.encoding}
          onChange={(encoding) => change({ encoding })}
        />
      )}
      {table && (
        <div className="toolbar">
          <Select
            label="Column of texts"
            options={[
              { value: "", label: table.key ? "None: it describes files" : "Choose for me" },
              ...(table.text?.includes(" + ") ? [{ value: table.text, label: table.text }] : []),
              ...columns,
            ]}
            value={chosen.textColumn ?? ""}
            onChange={(textColumn) => change({ textColumn })}
          />
          <Select
            label="Column of dates"
            options={[{ value: "", label: "None" }, ...columns]}
            value={chosen.dateColumn ?? ""}
            onChange={(dateColumn) => change({ dateColumn })}
          />
        </div>
      )}
      {!problem && !file.describes && (
        <DateField
          label={table?.date || file.texts > 1 ? "Date of its undated texts" : "Date"}
          value={chosen.date ?? ""}
          onChange={(date) => change({ date })}
          hint={file.date && `Now ${formatDate(file.date)}, from ${file.dateSource}.`}
        />
      )}
      {undated.candidates.length > 0 && (
        <div className="row">
          {undated.candidates.map(formatDate).map((date) => (
            <Button key={date} small onPress={() => change({ date })}>
              Use {date}
            </Button>
          ))}
        </div>
      )}
      <Examples file={file} />
      {!problem && !file.describes && <TokenPreview path={path} />}
      <div className="row">
        <Button variant="quiet" small isDisabled={readOnly} onPress={remove}>
          Remove from the study
        </Button>
      </div>
    </Dialog>
  );
}

function Examples({ file: { undated, duplicates } }: { file: FileReport }): ReactNode {
  const lines = [
    ...undated.examples.map(({ part, reason }) => `${part}: ${reason}`),
    ...duplicates.examples.map(({ name, of }) => `${nameOf(name)} repeats ${nameOf(of)}.`),
  ];
  if (lines.length < 2) return null;
  return (
    <details className="small">
      <summary>
        {lines.length < undated.count + duplicates.count
          ? "The first of those left out"
          : "Those left out"}
      </summary>
      <ul>
        {lines.map((line) => (
          <li key={line}>{line}</li>
        ))}
      </ul>
    </details>
  );
}

function TokenPreview({ path }: { path: string }): ReactNode {
  const { catalogue } = useManifest().collection;
  const preview = useResult([catalogue, path], ({ corpus }) => corpus.previewFile(path));
  return (
    <div className="field">
      <span className="field-label">How it begins, word by word</span>
      <Await result={preview}>
        {(tokens) => (
          <div
            className="tokens reading"
            dir="auto"
            role="group"
            aria-label="Its first words"
            tabIndex={0}
          >
            {tokens.map(({ spelling, word }, index) => (
              <Fragment key={index}>
                {word === null ? <del>{spelling}</del> : <span title={spelling}>{word}</span>}{" "}
              </Fragment>
            ))}
          </div>
        )}
      </Await>
      <span className="field-hint">
        Punctuation and numbers are not words. What is struck out is left out.
      </span>
    </div>
  );
}
