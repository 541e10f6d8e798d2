import { type KeyboardEvent, type ReactNode, useState } from "react";
import { yearLabel } from "../../study/api/corpus";
import type { ControlProps } from "./Choices";
import { TextField } from "./TextField";
import { describeRange, type NumberRange, parseNumber } from "./typed-number";

type Props = ControlProps<number> & NumberRange;

const STEPS: Record<string, number> = { ArrowUp: 1, ArrowDown: -1 };

/**
 * Reports a number on Enter or on leaving. What is not a number within bounds stays in the field,
 * marked as invalid. Emptied, it goes back to `value`.
 */
export function NumberField({
  value,
  onChange,
  min,
  max,
  fractions,
  years,
  ...field
}: Props): ReactNode {
  const range = { min, max, fractions, years };
  const [draft, setDraft] = useState<{ text: string; entered?: boolean }>();
  const [known, setKnown] = useState(value);
  if (!Object.is(value, known)) {
    setKnown(value);
    if (draft?.entered) setDraft(undefined);
  }
  const shown =
    draft?.text ?? (Number.isNaN(value) ? "" : years ? yearLabel(value) : String(value));
  const typed = parseNumber(shown, range);

  function enter(number: number | undefined): void {
    if (number === undefined)
      return setDraft(shown.trim() ? { text: shown, entered: true } : undefined);
    setDraft(undefined);
    if (number !== value) onChange(number);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === "Enter" && draft) enter(typed);
    if (!(event.key in STEPS) || fractions || typed === undefined) return;
    event.preventDefault();
    enter(parseNumber(String(typed + STEPS[event.key]), range) ?? typed);
  }

  const invalid = draft?.entered && typed === undefined;
  return (
    <TextField
      {...field}
      className="field number-field"
      autoComplete="off"
      // A phone's number pad has no minus sign.
      inputMode={!fractions && min !== undefined && min >= 0 ? "numeric" : "text"}
      value={shown}
      error={invalid ? `Type ${describeRange(range)}.` : undefined}
      onChange={(text) => setDraft({ text })}
      onBlur={() => draft && enter(typed)}
      onKeyDown={onKeyDown}
    />
  );
}
