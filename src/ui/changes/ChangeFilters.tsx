import { ListFilter } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Aside } from "../../study/api/changes";
import { parseWordList } from "../../study/api/changes";
import { Button } from "../kit/Button";
import { Checkbox, Segmented } from "../kit/Choices";
import { Dialog } from "../kit/Dialog";
import { formatCount } from "../kit/format";
import { NumberField } from "../kit/NumberField";
import { TextField } from "../kit/TextField";
import type { ListChoices } from "./use-list-choices";

const HIDDEN: [Aside, string][] = [
  ["name", "Hide names"],
  ["stop", "Hide stop words"],
  ["noise", "Hide likely noise"],
];

interface Props {
  grouped: boolean;
  value: ListChoices;
  onChange: (next: Partial<ListChoices>) => void;
}

export function ChangeFilters({ grouped, value, onChange }: Props): ReactNode {
  const { without, words } = value;
  const [draft, setDraft] = useState<string>();
  function applyList(): void {
    onChange({ words: parseWordList(draft!) });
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
        <TextField
          label="Find in the list"
          type="search"
          value={value.search}
          onChange={(search) => onChange({ search })}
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
      <div className="toolbar">
        {HIDDEN.map(([aside, label]) => (
          <Checkbox
            key={aside}
            label={label}
            value={without.includes(aside)}
            onChange={(hide) =>
              onChange({ without: hide ? [...without, aside] : without.filter((a) => a !== aside) })
            }
          />
        ))}
      </div>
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
