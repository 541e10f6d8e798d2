import { type ReactNode, useState } from "react";
import type { Merge, Respelling } from "../../study/api/corpus";
import { useManifest } from "../frame/study-context";
import { useResult } from "../frame/use-result";
import { Await } from "../kit/Await";
import { Button } from "../kit/Button";
import { CheckList } from "../kit/CheckList";
import { Dialog } from "../kit/Dialog";
import { plural } from "../kit/format";
import type { Amendments } from "./use-amendments";

const EXAMPLES = 5;

export function SpellingSuggestions({ amend }: { amend: Amendments }): ReactNode {
  const { corpus, division } = useManifest();
  const result = useResult([corpus, division], (services, task) =>
    services.corpus.suggestSpellings(task),
  );
  const [draft, setDraft] = useState<{ words: Respelling[]; ticked: string[] }>();

  function merge({ words, ticked }: NonNullable<typeof draft>): void {
    const added = words
      .filter(({ from }) => ticked.includes(from))
      .map(({ from, to }): Merge => ({ kind: "words", from: [from], to }));
    amend.choose({ merges: [...amend.choices.merges, ...added] });
    setDraft(undefined);
  }

  return (
    <div className="card stack">
      <h3>Spellings that replace each other</h3>
      <Await result={result} label="Comparing spellings" keep>
        {(changes) => {
          const lone = changes
            .filter(({ words }) => words.length === 1)
            .flatMap(({ words }) => words);
          const groups = [
            ...changes
              .filter(({ words }) => words.length > 1)
              .map(({ from, to, words }) => ({ title: `${from || "∅"} → ${to || "∅"}`, words })),
            ...(lone.length > 0 ? [{ title: "Single words", words: lone }] : []),
          ];
          if (groups.length === 0)
            return (
              <p className="muted">No spelling seems to give way to another over these periods.</p>
            );
          return (
            <ul className="suggestions">
              {groups.map(({ title, words }) => (
                <li key={words[0].from}>
                  <strong className="reading">{title}</strong>
                  <span className="muted">
                    {words
                      .slice(0, EXAMPLES)
                      .map(({ from, to }) => `${from} → ${to}`)
                      .join(", ")}
                    {words.length > EXAMPLES && "…"}
                  </span>
                  <Button
                    small
                    aria-label={`Review ${title}`}
                    onPress={() => setDraft({ words, ticked: words.map(({ from }) => from) })}
                  >
                    Review {plural(words.length, "word")}…
                  </Button>
                </li>
              ))}
            </ul>
          );
        }}
      </Await>
      {draft && (
        <Dialog
          title="Merge these spellings?"
          onClose={() => setDraft(undefined)}
          confirm={{
            label: `Merge ${plural(draft.ticked.length, "word")}`,
            isDisabled: draft.ticked.length === 0,
            onPress: () => merge(draft),
          }}
        >
          <p className="muted small">
            These are guesses from counts and contexts. Untick any pair that is two different words.
          </p>
          <CheckList
            label="Spellings"
            items={draft.words.map(({ from, to, period, uses }) => ({
              value: from,
              label: `${from} → ${to}`,
              detail: `by ${period}, ${plural(uses, "use")}`,
            }))}
            checked={draft.ticked}
            onChange={(ticked) => setDraft({ ...draft, ticked })}
          />
        </Dialog>
      )}
    </div>
  );
}
