import { type ReactNode, useEffect, useEffectEvent } from "react";
import { Button } from "../kit/Button";

export interface Choice {
  key: string;
  label: string;
  /** Absent while it cannot be done. */
  act?: () => void;
}

/** Buttons that one key each presses, unless the user is typing or in a dialog. */
export function CodingKeys({ label, choices }: { label: string; choices: Choice[] }): ReactNode {
  const press = useEffectEvent((event: KeyboardEvent) => {
    const { ctrlKey, metaKey, altKey, repeat, code, key } = event;
    const isBusy = (event.target as Element).closest(
      "input:not([type=radio]), textarea, select, [role=dialog], [role=menu]",
    );
    if (ctrlKey || metaKey || altKey || repeat || isBusy) return;
    // By its place too, since some keyboards need Shift for digits.
    const choice = choices.find(
      (one) => one.key === key.toLowerCase() || code === `Digit${one.key}`,
    );
    if (!choice) return;
    event.preventDefault();
    choice.act?.();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => press(event);
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  }, []);
  return (
    <div className="row coding-keys" role="group" aria-label={label}>
      {choices.map(({ key, label, act }) => (
        <Button key={key} isPending={!act} onPress={act}>
          <kbd>{key.toUpperCase()}</kbd> {label}
        </Button>
      ))}
    </div>
  );
}
