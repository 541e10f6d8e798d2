import { type ReactNode, useState } from "react";
import type { Poles } from "../../study/api/axes";
import { Button } from "../kit/Button";
import { Select } from "../kit/Choices";
import { TextField } from "../kit/TextField";

interface Props {
  label: string;
  ready: (Poles & { name: string })[];
  value?: Poles;
  onChange: (poles?: Poles) => void;
  /** Offers to have no axis. */
  optional?: boolean;
}

/** Chooses a ready axis, or takes the words of two poles. Give it a key that changes with `value`. */
export function PolesForm({ label, ready, value, onChange, optional }: Props): ReactNode {
  const [typed, setTyped] = useState(value ?? (optional ? undefined : { low: "", high: "" }));
  const named = ready.find(({ low, high }) => low === typed?.low && high === typed.high);
  const isDrawn = typed?.low === value?.low && typed?.high === value?.high;
  function choose(name: string): void {
    if (name === "own") return setTyped({ low: "", high: "" });
    const poles = ready.find((one) => one.name === name);
    setTyped(poles);
    onChange(poles);
  }
  return (
    <form
      className="toolbar poles"
      aria-label={label}
      onSubmit={(event) => {
        event.preventDefault();
        onChange(typed);
      }}
    >
      <Select
        label={label}
        options={[
          ...(optional ? [{ value: "none", label: "None" }] : []),
          ...ready.map(({ name }) => ({ value: name, label: name })),
          { value: "own", label: "Your own" },
        ]}
        value={typed ? (named?.name ?? "own") : "none"}
        onChange={choose}
      />
      {typed && (
        <>
          <TextField
            label="From"
            placeholder="A few words, with commas"
            value={typed.low}
            onChange={(low) => setTyped({ ...typed, low })}
          />
          <TextField
            label="To"
            placeholder="Their opposites"
            value={typed.high}
            onChange={(high) => setTyped({ ...typed, high })}
          />
          <Button type="submit" isDisabled={isDrawn || !typed.low.trim() || !typed.high.trim()}>
            Draw
          </Button>
        </>
      )}
    </form>
  );
}
