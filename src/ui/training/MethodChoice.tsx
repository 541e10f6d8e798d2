import { type ReactNode, useId } from "react";
import { DEFAULT_METHOD, METHOD_NAMES, type MethodName, METHODS } from "../../study/api/training";

interface Props {
  value: MethodName;
  onChange: (method: MethodName) => void;
}

export function MethodChoice({ value, onChange }: Props): ReactNode {
  const id = useId();
  return (
    <div className="method-choice" role="radiogroup" aria-label="Method">
      {METHOD_NAMES.map((method) => (
        <label key={method}>
          <input
            type="radio"
            name={id}
            checked={method === value}
            aria-labelledby={`${id}-${method}`}
            aria-describedby={`${id}-${method}-is`}
            onChange={() => onChange(method)}
          />
          <span className="row">
            <strong id={`${id}-${method}`}>{METHODS[method].label}</strong>
            {method === DEFAULT_METHOD && <span className="badge">recommended</span>}
          </span>
          <span id={`${id}-${method}-is`} className="muted small">
            {METHODS[method].summary}
          </span>
        </label>
      ))}
    </div>
  );
}
