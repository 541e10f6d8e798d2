import { X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { whyMissing } from "../../study/api/words";
import type { Model } from "../../study/model";
import { useServices } from "../frame/study-context";
import { Button } from "../kit/Button";
import { WordSearch } from "./WordSearch";

interface Props {
  label: string;
  model: Model;
  words: string[];
  onChange: (words: string[]) => void;
}

/** A list of a model's words that the user adds to and takes from. */
export function WordPicker({ label, model, words, onChange }: Props): ReactNode {
  const services = useServices();
  const [refusals, setRefusals] = useState<string[]>([]);

  async function add(typed: string): Promise<void> {
    const found = await services.words.find(model.id, typed.split(/[,;]/).filter(Boolean));
    const known = found.filter(({ hasVectors }) => hasVectors).map(({ word }) => word);
    if (known.length > 0) onChange([...new Set([...words, ...known])]);
    setRefusals(
      found
        .filter(({ hasVectors }) => !hasVectors)
        .map((lookup) => {
          const offer = lookup.near.length > 0 ? ` Try ${lookup.near.slice(0, 3).join(", ")}.` : "";
          return whyMissing(lookup, model.training?.settings.minCount) + offer;
        }),
    );
  }

  return (
    <div className="row word-picker">
      <WordSearch label={label} hideLabel placeholder={label} model={model.id} onPick={add} />
      {words.map((word) => (
        <Button
          key={word}
          small
          aria-label={`Remove ${word}`}
          onPress={() => onChange(words.filter((other) => other !== word))}
        >
          <span translate="no">{word}</span>
          <X size={13} aria-hidden />
        </Button>
      ))}
      <span role="status" className="muted small">
        {refusals.join(" ")}
      </span>
    </div>
  );
}
