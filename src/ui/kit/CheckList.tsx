import { type ReactNode, useState } from "react";
import { Button } from "./Button";
import { Checkbox } from "./Choices";
import { formatCount } from "./format";
import { TextField } from "./TextField";

interface Props {
  label: string;
  items: { value: string; label: string; detail: string }[];
  checked: string[];
  onChange: (checked: string[]) => void;
}

const DRAWN = 200;

/** Many checkboxes, with a search where they are more than fit. */
export function CheckList({ label, items, checked, onChange }: Props): ReactNode {
  const [search, setSearch] = useState("");
  const found = items.filter((item) =>
    item.label.toLowerCase().includes(search.trim().toLowerCase()),
  );
  const isChecked = new Set(checked);
  function set(changed: Props["items"], on: boolean): void {
    const values = new Set(changed.map(({ value }) => value));
    onChange([...checked.filter((value) => !values.has(value)), ...(on ? values : [])]);
  }
  return (
    <>
      <div className="toolbar">
        {items.length > 12 && (
          <TextField label="Find" type="search" value={search} onChange={setSearch} />
        )}
        <Button small onPress={() => set(found, true)}>
          Tick all
        </Button>
        <Button small onPress={() => set(found, false)}>
          Tick none
        </Button>
      </div>
      <div className="check-list" role="group" aria-label={label}>
        {found.slice(0, DRAWN).map((item) => (
          <Checkbox
            key={item.value}
            label={
              <>
                {item.label} <span className="muted small">{item.detail}</span>
              </>
            }
            value={isChecked.has(item.value)}
            onChange={(on) => set([item], on)}
          />
        ))}
        {found.length > DRAWN && (
          <p className="muted small">
            Search to reach the other {formatCount(found.length - DRAWN)}.
          </p>
        )}
      </div>
    </>
  );
}
