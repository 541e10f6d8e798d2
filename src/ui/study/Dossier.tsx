import { ArrowDown, ArrowUp, Download, Pencil, PinOff } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { DossierFormat, Pin } from "../../study/api/dossier";
import { Editing } from "../frame/Editing";
import { useManifest } from "../frame/study-context";
import { useAction } from "../frame/use-result";
import { useView } from "../frame/view";
import { Button } from "../kit/Button";
import { Dialog } from "../kit/Dialog";
import { download } from "../kit/download";
import { ErrorNotice } from "../kit/Notice";
import { Section } from "../kit/Page";
import { TextField } from "../kit/TextField";
import { Waiting } from "../kit/Waiting";

const FORMATS: [DossierFormat, string][] = [
  ["html", "Save as HTML"],
  ["docx", "Save for Word"],
];

/** What the user has pinned, in the order in which it is written out. */
export function Dossier(): ReactNode {
  const { name, pins = [] } = useManifest();
  const saving = useAction(async ({ dossier }, task, format: DossierFormat) =>
    download(await dossier.file(format, task), `${name}-dossier`, format),
  );
  return (
    <Section
      title="Dossier"
      lead={
        pins.length === 0
          ? "Press Pin beside any figure, table, verdict or passage, and it will be gathered here into one document."
          : "One document for a referee: what you pinned, with its data, methods, references and commands. It quotes nothing else from the texts."
      }
      actions={
        pins.length > 0 &&
        FORMATS.map(([format, label]) => (
          <Button
            key={format}
            icon={Download}
            isPending={saving.running}
            onPress={() => void saving.run(format)}
          >
            {label}
          </Button>
        ))
      }
    >
      {saving.running && <Waiting label="Writing the dossier" progress={saving.progress} />}
      <ErrorNotice title="The dossier was not saved" error={saving.error} />
      {pins.length > 0 && (
        <ol className="pins" aria-label="Pinned">
          {pins.map((pin, at) => (
            <Pinned key={pin.id} pin={pin} isFirst={at === 0} isLast={at === pins.length - 1} />
          ))}
        </ol>
      )}
    </Section>
  );
}

function Pinned({
  pin,
  isFirst,
  isLast,
}: {
  pin: Pin;
  isFirst: boolean;
  isLast: boolean;
}): ReactNode {
  const { id, kind, title, note } = pin;
  const view = new URLSearchParams(pin.view);
  view.set("study", useView().study!);
  const [draft, setDraft] = useState<Pick<Pin, "title" | "note">>();
  const [unpinning, setUnpinning] = useState(false);
  const move = useAction(({ dossier }, _, step: number) => dossier.move(id, step));
  const unpin = useAction(({ dossier }) => dossier.unpin(id));
  const edit = useAction(({ dossier }) => dossier.edit(id, draft!).then(() => setDraft(undefined)));
  const tools = [
    { name: "Move up", icon: ArrowUp, isDisabled: isFirst, onPress: () => void move.run(-1) },
    { name: "Move down", icon: ArrowDown, isDisabled: isLast, onPress: () => void move.run(1) },
    { name: "Edit", icon: Pencil, onPress: () => setDraft({ title, note }) },
    { name: "Unpin", icon: PinOff, onPress: () => setUnpinning(true) },
  ];
  return (
    <li className="card">
      <div>
        <div className="eyebrow">{kind}</div>
        <a href={`?${view}`}>{title}</a>
        {note && <p className="note-text muted">{note}</p>}
        <ErrorNotice error={move.error} />
      </div>
      <Editing>
        <div className="row">
          {tools.map(({ name, ...tool }) => (
            <Button key={name} variant="quiet" small aria-label={`${name}: ${title}`} {...tool}>
              {!name.startsWith("Move") && name}
            </Button>
          ))}
        </div>
      </Editing>
      {draft && (
        <Dialog
          title="Edit the pin"
          onClose={() => setDraft(undefined)}
          confirm={{
            label: "Save",
            isDisabled: !draft.title.trim(),
            onPress: () => void edit.run(),
          }}
        >
          <TextField
            label="Title"
            value={draft.title}
            onChange={(title) => setDraft({ ...draft, title })}
          />
          <TextField
            label="Your note"
            rows={4}
            autoFocus
            value={draft.note}
            onChange={(note) => setDraft({ ...draft, note })}
          />
          <ErrorNotice error={edit.error} />
        </Dialog>
      )}
      {unpinning && (
        <Dialog
          title={`Unpin this ${kind}?`}
          onClose={() => setUnpinning(false)}
          confirm={{ label: "Unpin", danger: true, onPress: () => void unpin.run() }}
        >
          <p>It leaves the dossier{note && ", and your note goes with it"}.</p>
          <ErrorNotice error={unpin.error} />
        </Dialog>
      )}
    </li>
  );
}
