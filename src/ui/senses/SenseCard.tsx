import { Merge, Pencil, Split, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Menu, MenuItem, MenuTrigger, Popover } from "react-aria-components";
import { spoken } from "../../study/api/corpus";
import {
  type Edit,
  MOST_SENSES,
  type SenseQuestion,
  type SensesView,
} from "../../study/api/senses";
import { WordLinks } from "../changes/WordLinks";
import { Button } from "../kit/Button";
import { seriesStyle } from "../kit/colours";
import { Dialog } from "../kit/Dialog";
import { formatPercent } from "../kit/format";
import { ErrorNotice } from "../kit/Notice";
import { TextField } from "../kit/TextField";
import { WordLink } from "../kit/WordLink";
import { useSubject } from "../word/subject";
import { PassageQuote } from "../word/texts/PassageQuote";
import { type Editor, senseQuery } from "./use-senses";

interface Props {
  found: SensesView;
  place: number;
  question: SenseQuestion;
  /** Absent where the study cannot be changed. */
  editor?: Editor;
}

export function SenseCard({ found, place, question, editor }: Props): ReactNode {
  const { periods, hasTexts } = useSubject();
  const [naming, setNaming] = useState(false);
  const { id, name, named, words, passages, share, arrives, departs, attested } =
    found.senses[place];
  const others = found.senses.filter((other) => other.id !== id);
  const facts = [
    `${formatPercent(share)} of the uses`,
    arrives !== undefined &&
      (attested !== undefined && attested < arrives
        ? `spreads in ${spoken(periods[arrives].label)}, though coded as early as ${spoken(periods[attested].label)}`
        : `arrives in ${spoken(periods[arrives].label)}`),
    departs !== undefined && `its share fades after ${spoken(periods[departs].label)}`,
  ];
  return (
    <div
      className="card stack sense-card"
      role="group"
      aria-label={name}
      style={{ borderTopColor: seriesStyle(place).colour }}
    >
      <div>
        <h3 dir="auto">
          {hasTexts && share > 0 ? (
            <WordLink word={senseQuery(question, id)}>{name}</WordLink>
          ) : (
            name
          )}
        </h3>
        <p className="muted small">{facts.filter(Boolean).join(" · ")}</p>
      </div>
      {editor && (
        <div className="row sense-tools">
          <Button small icon={Pencil} aria-label={`Name ${name}`} onPress={() => setNaming(true)}>
            {named ? "Rename" : "Name"}
          </Button>
          <Button
            small
            icon={Split}
            aria-label={`Split ${name}`}
            isDisabled={found.senses.length >= MOST_SENSES}
            onPress={() => void editor.apply((senses) => senses.split(question, id))}
          >
            Split
          </Button>
          <SenseMenu
            senses={others}
            onPick={(into) => void editor.edit({ kind: "merge", sense: id, into })}
          >
            <Button small icon={Merge} aria-label={`Merge ${name} into`}>
              Merge into
            </Button>
          </SenseMenu>
          <Button
            small
            variant="quiet"
            icon={Trash2}
            aria-label={`Remove ${name}`}
            onPress={() => void editor.edit({ kind: "remove", sense: id })}
          />
        </div>
      )}
      {words.length > 0 && (
        <p>
          <span className="muted small">Near</span> <WordLinks words={words} />
        </p>
      )}
      {passages.map((passage) => (
        <PassageQuote key={passage.id} passage={passage}>
          {editor && (
            <SenseMenu
              senses={others}
              onPick={(sense) =>
                void editor.edit({ kind: "code", codes: [{ use: passage.id, sense }] })
              }
            >
              <Button small variant="quiet">
                Move to
              </Button>
            </SenseMenu>
          )}
        </PassageQuote>
      ))}
      {hasTexts && passages.length === 0 && (
        <p className="muted">
          No use has this sense yet. Code an example or two, or move a passage here.
        </p>
      )}
      {editor && naming && (
        <NameDialog
          title="Name the sense"
          name={named ? name : ""}
          editor={editor}
          editOf={(name) => ({ kind: "name", sense: id, name })}
          onClose={() => setNaming(false)}
        />
      )}
    </div>
  );
}

function SenseMenu(props: {
  senses: { id: number; name: string }[];
  onPick: (id: number) => void;
  children: ReactNode;
}): ReactNode {
  if (props.senses.length === 0) return null;
  return (
    <MenuTrigger>
      {props.children}
      <Popover placement="bottom start">
        <Menu items={props.senses} onAction={(id) => props.onPick(Number(id))}>
          {({ name }) => <MenuItem>{name}</MenuItem>}
        </Menu>
      </Popover>
    </MenuTrigger>
  );
}

interface NameProps {
  title: string;
  name: string;
  editor: Editor;
  editOf: (name: string) => Edit;
  onClose: () => void;
}

export function NameDialog({ title, name, editor, editOf, onClose }: NameProps): ReactNode {
  const [draft, setDraft] = useState(name);
  const save = async (): Promise<void> => void ((await editor.edit(editOf(draft))) && onClose());
  return (
    <Dialog
      {...{ title, onClose }}
      confirm={{ label: "Save", isDisabled: !draft.trim(), onPress: () => void save() }}
    >
      <TextField label="Name" value={draft} onChange={setDraft} autoFocus />
      <ErrorNotice error={editor.error} />
    </Dialog>
  );
}
