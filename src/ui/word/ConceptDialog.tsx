import { Plus, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { InputError } from "../../study/api/calls";
import type { Concept } from "../../study/manifest";
import type { Model } from "../../study/model";
import { useAction, useResult } from "../frame/use-result";
import { useGo } from "../frame/view";
import { Button } from "../kit/Button";
import { Dialog } from "../kit/Dialog";
import { ErrorNotice } from "../kit/Notice";
import { TextField } from "../kit/TextField";
import { pick, WordPicker } from "./WordPicker";

interface Props {
  model?: Model;
  /** The concept to change. Without one, a new one is made. */
  concept?: Concept;
  /** What a new one starts with. */
  seed?: string[];
  onClose: () => void;
}

export function ConceptDialog({ model, concept, seed = [], onClose }: Props): ReactNode {
  const go = useGo();
  const [name, setName] = useState(concept?.name ?? seed[0] ?? "");
  const [words, setWords] = useState(concept?.words ?? seed);
  const [removing, setRemoving] = useState(false);
  const [typed, setTyped] = useState("");
  const rules = { source: { model: model?.id }, takesRare: true };
  const { value: related = [] } = useResult(
    [model?.id, words],
    model && words.length > 0
      ? (services) => services.words.related(model.id, words.join(", "))
      : undefined,
  );
  const store = useAction(async (services, _, next?: Concept) => {
    if (next) {
      // What is typed but not yet entered is meant too.
      const { taken, refusal } = await pick(services, rules, typed);
      if (refusal) throw new InputError(refusal);
      const all = [...next.words, ...taken];
      if (all.some((word) => word.startsWith("@") || /\sNEAR\b/.test(word)))
        throw new InputError(
          "A concept holds words, phrases and patterns, but no NEAR and no other concept.",
        );
      next = { ...next, words: [...new Set(all)] };
    }
    await services.words.setConcept(concept?.name, next);
    onClose();
    go({ screen: "word", word: null, concept: next?.name }, { replace: concept !== undefined });
  });

  if (removing)
    return (
      <Dialog
        title={`Delete the concept “${concept?.name}”?`}
        onClose={() => setRemoving(false)}
        confirm={{ label: "Delete", danger: true, onPress: () => void store.run() }}
      >
        <p>Its words stay in the study. Only the grouping goes.</p>
        <ErrorNotice error={store.error} />
      </Dialog>
    );

  return (
    <Dialog
      title={concept ? "Edit the concept" : "New concept"}
      onClose={onClose}
      confirm={{
        label: "Save",
        isDisabled: !name.trim() || (words.length === 0 && !typed.trim()),
        onPress: () => void store.run({ name: name.trim(), words }),
      }}
    >
      <p className="muted">
        Its words, phrases and patterns are followed as one. In each period, each weighs as much as
        it was used.
      </p>
      <TextField label="Name" value={name} onChange={setName} />
      <WordPicker
        label="Add a word"
        {...rules}
        words={words}
        onChange={setWords}
        onType={setTyped}
      />
      {related.length > 0 && (
        <div className="row" role="group" aria-label="Close words">
          <span className="field-label">Close to these</span>
          {related.map((word) => (
            <Button
              key={word}
              small
              variant="quiet"
              icon={Plus}
              aria-label={`Add ${word}`}
              onPress={() => setWords([...words, word])}
            >
              {word}
            </Button>
          ))}
        </div>
      )}
      <ErrorNotice error={store.error} />
      {concept && (
        <Button small variant="quiet" icon={Trash2} onPress={() => setRemoving(true)}>
          Delete this concept
        </Button>
      )}
    </Dialog>
  );
}
