import { X } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Lookup, Source } from "../../study/api/words";
import type { RemoteServices } from "../../study/library";
import { useAction } from "../frame/use-result";
import { Button } from "../kit/Button";
import { ErrorNotice } from "../kit/Notice";
import { WordSearch } from "./WordSearch";

interface Props {
  label: string;
  source: Source;
  words: string[];
  /** Whether it takes what has uses but no vectors. */
  takesRare?: boolean;
  onChange: (words: string[]) => void;
  /** Gets what stands in the box, not yet entered. */
  onType?: (typed: string) => void;
}

/** Parts what was typed into the queries that can be taken, and the reasons against the others. */
export async function pick(
  { words }: RemoteServices,
  { source, takesRare }: Pick<Props, "source" | "takesRare">,
  typed: string,
): Promise<{ taken: string[]; refusal: string }> {
  if (!typed.trim()) return { taken: [], refusal: "" };
  const whole = await words.find(source, typed);
  const found =
    whole.kind === "list"
      ? await Promise.all(whole.members.map((one) => words.find(source, one)))
      : [whole];
  const fits = ({ used, vectors }: Lookup): boolean => (takesRare ? used : vectors !== undefined);
  const refusals = found
    .filter((one) => !fits(one))
    .flatMap(({ remarks: [{ text, see }] }) =>
      see.length > 0 ? [text, `Try ${see.slice(0, 3).join(", ")}.`] : text,
    );
  return { taken: found.filter(fits).map(({ query }) => query), refusal: refusals.join(" ") };
}

/** A list of words, phrases or patterns that the user adds to and takes from. */
export function WordPicker({ label, words, onChange, onType, ...rules }: Props): ReactNode {
  const [refusal, setRefusal] = useState("");
  const add = useAction(async (services, _, typed: string) => {
    const { taken, refusal } = await pick(services, rules, typed);
    if (taken.length > 0) onChange([...new Set([...words, ...taken])]);
    setRefusal(refusal);
  });

  return (
    <div className="row word-picker">
      <WordSearch
        label={label}
        hideLabel
        placeholder={label}
        model={rules.source.model}
        onPick={(typed) => void add.run(typed)}
        onType={onType}
      />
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
        {refusal}
      </span>
      <ErrorNotice error={add.error} />
    </div>
  );
}
