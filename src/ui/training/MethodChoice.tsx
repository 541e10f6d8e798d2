import { type ReactNode, useId } from "react";
import type { Method, Settings } from "../../study/api/training";
import { METHOD_LABELS } from "../../study/training-labels";

const DESCRIPTIONS: Record<Method, string> = {
  stable:
    "Every period starts from one model of all the texts, and words that keep their neighbours tie the periods together.",
  compass: "The same start, with no ties (TWEC). It shows what the stable words add.",
  align:
    "Each period is trained alone, then turned to fit the one before (HistWords). It needs large periods.",
  update: "Each period goes on from the one before, so earlier meanings may linger.",
  independent:
    "Each period is trained alone and left so. You get neighbours, but no comparison across time.",
};

interface Props {
  value: Settings["method"];
  onChange: (method: Method) => void;
}

export function MethodChoice({ value, onChange }: Props): ReactNode {
  const id = useId();
  return (
    <div className="method-choice" role="radiogroup" aria-label="Method">
      {(Object.keys(DESCRIPTIONS) as Method[]).map((method) => (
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
            <strong id={`${id}-${method}`}>{METHOD_LABELS[method]}</strong>
            {method === "stable" && <span className="badge">recommended</span>}
          </span>
          <span id={`${id}-${method}-is`} className="muted small">
            {DESCRIPTIONS[method]}
          </span>
        </label>
      ))}
    </div>
  );
}
