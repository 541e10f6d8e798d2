import { Check, Download, Minus } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { CopyKind } from "../../study/archive/contents";
import { useManifest } from "../frame/study-context";
import { useAction, useResult } from "../frame/use-result";
import { Button } from "../kit/Button";
import { Checkbox } from "../kit/Choices";
import { download } from "../kit/download";
import { formatBytes } from "../kit/format";
import { ErrorNotice } from "../kit/Notice";
import { Section } from "../kit/Page";
import { Waiting } from "../kit/Waiting";
import { StorageNotice } from "./StorageNotice";

/** The two kinds of file side by side, so that nobody sends the texts by mistake. */
export function Copies(): ReactNode {
  const { name, hasTexts, models, corpus, inventories = [], pins: pinned = [] } = useManifest();
  const [notes, setNotes] = useState(true);
  const [names, setNames] = useState(false);
  const [senses, setSenses] = useState(false);
  const [pins, setPins] = useState(false);
  const sizes = useResult([models.length, corpus], ({ archive }) => archive.sizes());
  const saving = useAction(async ({ archive }, task, kind: CopyKind) => {
    const file = await archive.blob(
      { kind, names, pins, senses, notes: kind === "backup" || notes },
      task,
    );
    download(file, `${name}-${kind}`, "wordtide");
  });

  const saveButton = (kind: CopyKind, label: string): ReactNode => (
    <div className="row">
      <Button icon={Download} isPending={saving.running} onPress={() => void saving.run(kind)}>
        {label}
      </Button>
      {sizes.value && <span className="muted small">About {formatBytes(sizes.value[kind])}</span>}
    </div>
  );

  return (
    <Section
      title="Save a file"
      lead="Either kind opens by dropping it on Wordtide, in any browser."
    >
      <div className="columns">
        <div className="card stack copy">
          <h3>A backup, for you</h3>
          {hasTexts ? (
            <>
              <p className="muted">
                It holds <strong>the full texts</strong>. Give it only to someone who may have them.
              </p>
              <ul>
                <Holds>Models, results, pins, stars, notes and coded senses</Holds>
                <Holds>The texts, with every passage</Holds>
                <Holds>All that is needed to train again, or to finish training</Holds>
                <Holds not>No file that you have removed</Holds>
              </ul>
              {saveButton("backup", "Save a backup")}
            </>
          ) : (
            <p className="muted">
              This study came as a shared copy, so it has no texts to back up. Another shared copy
              holds all that is here.
            </p>
          )}
        </div>
        <div className="card stack copy">
          <h3>A shared copy, for readers</h3>
          <p className="muted">
            It holds <strong>no texts</strong>, nor anything from which they could be rebuilt.
          </p>
          <ul>
            <Holds>Neighbours, trajectories, frequencies, changes and epochs</Holds>
            <Holds>The models’ vocabulary, and each document’s year and length</Holds>
            <Holds not>No rarer words, and no left-out or removed documents</Holds>
            <Holds not>No passages, collocates or new training</Holds>
          </ul>
          <Checkbox
            label="Include my stars, notes, marks and concepts"
            value={notes}
            onChange={setNotes}
          />
          {hasTexts && (
            <Checkbox label="Include the documents’ names" value={names} onChange={setNames} />
          )}
          {hasTexts && inventories.length > 0 && (
            <Checkbox
              label="Include my senses, without their passages"
              value={senses}
              onChange={setSenses}
            />
          )}
          {pinned.length > 0 && (
            <Checkbox
              label="Include my pins, with the passages and names in them"
              value={pins}
              onChange={setPins}
            />
          )}
          {saveButton("shared", "Save a shared copy")}
        </div>
      </div>
      {saving.running && <Waiting label="Saving the study" progress={saving.progress} />}
      <ErrorNotice title="The file was not saved" error={saving.error} />
      {hasTexts && <StorageNotice />}
    </Section>
  );
}

function Holds({ not, children }: { not?: boolean; children: ReactNode }): ReactNode {
  const Icon = not ? Minus : Check;
  return (
    <li data-tone={not ? "warning" : "good"}>
      <Icon size={16} aria-hidden />
      {children}
    </li>
  );
}
