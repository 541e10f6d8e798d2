import { ListFilter } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Note, Order } from "../../study/api/changes";
import { parseWordList } from "../../study/api/changes";
import { Button } from "../kit/Button";
import { Checkbox, Segmented, Select } from "../kit/Choices";
import { Dialog } from "../kit/Dialog";
import { formatCount } from "../kit/format";
import { NumberField } from "../kit/NumberField";
import { TextField } from "../kit/TextField";
import type { ListChoices } from "./use-list-choices";

const HIDDEN: [Note, string][] = [
  ["name", "Hide names"],
  ["noise", "Hide likely noise"],
  ["stop", "Hide stop words"],
];

const ORDERS: { value: Order; label: string }[] = [
  { value: "score", label: "Change of meaning" },
  { value: "at_least", label: "Size" },
  { value: "onset", label: "When it began" },
  { value: "uses", label: "Uses" },
  { value: "p", label: "Evidence against chance" },
];

interface Props {
  grouped: boolean;
  /** Whether words of all kinds are listed together. */
  mixed: boolean;
  /** That in force, which the kind decides unless the user has. */
  order: Order;
  value: ListChoices;
  onChange: (next: Partial<ListChoices>) => void;
}

export function ChangeFilters({ grouped, mixed, order, value, onChange }: Props): ReactNode {
  const { without, words } = value;
  const [draft, setDraft] = useState<string>();
  function applyList(): void {
    onChange({ words: parseWordList(draft!), kind: null });
    setDraft(undefined);
  }
  return (
    <>
      <div className="toolbar">
        <Segmented
          label="Show"
          options={[
            { value: "changed", label: grouped ? "Most different" : "Most changed" },
            { value: "stable", label: "Most stable" },
          ]}
          value={value.end}
          onChange={(end) => onChange({ end })}
        />
        {value.end === "changed" && (
          <Select
            label="Order by"
            options={ORDERS.filter((option) => !grouped || option.value !== "onset")}
            value={order}
            onChange={(order) => onChange({ order })}
          />
        )}
        <TextField
          label="Find in the list"
          type="search"
          value={value.search}
          onChange={(search) => onChange({ search, kind: null })}
        />
        <NumberField
          label="Fewest uses"
          min={0}
          value={value.leastUses}
          onChange={(leastUses) => onChange({ leastUses })}
        />
        <Button icon={ListFilter} onPress={() => setDraft(words.join("\n"))}>
          My word list{words.length > 0 && ` (${formatCount(words.length)})`}
        </Button>
        {words.length > 0 && (
          <Button variant="quiet" onPress={() => onChange({ words: [] })}>
            Show all words
          </Button>
        )}
      </div>
      {(mixed || without.length > 0) && (
        <div className="toolbar">
          {HIDDEN.map(([note, label]) => (
            <Checkbox
              key={note}
              label={label}
              value={without.includes(note)}
              onChange={(hide) =>
                onChange({ without: hide ? [...without, note] : without.filter((a) => a !== note) })
              }
            />
          ))}
        </div>
      )}
      {draft !== undefined && (
        <Dialog
          title="My word list"
          onClose={() => setDraft(undefined)}
          confirm={{ label: "Show these words", onPress: applyList }}
        >
          <TextField
            label="Words"
            hint="Type or paste them, parted by lines, spaces or commas."
            rows={8}
            autoFocus
            value={draft}
            onChange={setDraft}
          />
        </Dialog>
      )}
    </>
  );
}
