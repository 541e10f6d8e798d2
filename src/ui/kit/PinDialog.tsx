import { type ReactNode, use, useState } from "react";
import type { Cell } from "../../study/api/calls";
import { type PinContent, PINNED_ROWS, type Repeat, tableOf } from "../../study/api/dossier";
import { useModel } from "../frame/study-context";
import { useAction } from "../frame/use-result";
import { useView } from "../frame/view";
import { Dialog } from "./Dialog";
import { formatCount } from "./format";
import { ErrorNotice } from "./Notice";
import { NumberField } from "./NumberField";
import { PinnedScope, Repeatable } from "./repeatable";
import { TextField } from "./TextField";

export interface Pinnable {
  title: string;
  /** Absent for a table. */
  content?: PinContent;
  /** A table, or a figure's data, with the header first. */
  sheet?: Cell[][];
  /** Replaces that of the `Repeatable` around it. */
  repeat?: Repeat;
}

interface Props {
  item: Pinnable;
  onPinned: (id: string) => void;
  onClose: () => void;
}

/** How many rows of a table that is too long to keep whole are offered. */
const LEADING_ROWS = 20;
/** A table stands among the evidence, where a figure's data goes to the end and may be longer. */
const PAGE_ROWS = 50;
/** What these show comes from the texts alone. */
const WITHOUT_MODEL = ["corpus", "epochs"];

export function PinDialog({ item, onPinned, onClose }: Props): ReactNode {
  const [{ screen }, chosen] = [useView(), useModel()];
  const model = screen && WITHOUT_MODEL.includes(screen) ? undefined : chosen?.id;
  const around = use(Repeatable);
  const scope = use(PinnedScope);
  const { content, sheet, repeat = around } = item;
  const total = sheet ? sheet.length - 1 : 0;
  const [title, setTitle] = useState(item.title);
  const [note, setNote] = useState("");
  const usual = content ? PINNED_ROWS.usual : PAGE_ROWS;
  const [rows, setRows] = useState(total > usual ? LEADING_ROWS : total);
  const pinning = useAction(async ({ dossier }) => {
    const view = new URLSearchParams(location.search);
    view.delete("study");
    if (model) view.set("model", model);
    const data = sheet && tableOf(sheet, rows);
    const whole: PinContent =
      content?.kind === "figure"
        ? { ...content, data }
        : (content ?? { kind: "table", data: data! });
    onPinned(
      await dossier.pin({ title, note, model, scope, repeat, view: String(view), content: whole }),
    );
    onClose();
  });
  return (
    <Dialog
      title="Pin to the dossier"
      onClose={onClose}
      confirm={{
        label: "Pin",
        isDisabled: pinning.running || !title.trim(),
        onPress: () => void pinning.run(),
      }}
    >
      <TextField label="Title" value={title} onChange={setTitle} />
      <TextField
        label="Your note"
        hint="The dossier is under Notes & sharing."
        rows={4}
        autoFocus
        value={note}
        onChange={setNote}
      />
      {total > LEADING_ROWS && (
        <NumberField
          label={`Rows ${content ? "of its data " : ""}to keep, of ${formatCount(total)}`}
          min={1}
          max={Math.min(total, PINNED_ROWS.most)}
          value={rows}
          onChange={setRows}
        />
      )}
      <ErrorNotice title="It was not pinned" error={pinning.error} />
    </Dialog>
  );
}
