import { X } from "lucide-react";
import { type FormEvent, type ReactNode, useState } from "react";
import type { Merge } from "../../study/api/corpus";
import { useManifest } from "../frame/study-context";
import { useResult } from "../frame/use-result";
import { Button } from "../kit/Button";
import { Segmented } from "../kit/Choices";
import { formatCount, plural } from "../kit/format";
import { Section } from "../kit/Page";
import { TextField } from "../kit/TextField";
import { SpellingSuggestions } from "./SpellingSuggestions";
import type { Amendments } from "./use-amendments";
import { useSettled } from "./use-settled";

const KINDS = [
  { value: "words", label: "Whole words" },
  { value: "letters", label: "Letters in any word" },
] as const;

function describe({ kind, from, to }: Merge): string {
  return kind === "letters" ? `…${from}… → …${to}…` : `${from.join(", ")} → ${to}`;
}

function listOf(text: string): string[] {
  return text
    .split(/[,;\n\t]/)
    .map((item) => item.trim())
    .filter(Boolean);
}

export function Merges({ amend }: { amend: Amendments }): ReactNode {
  return (
    <Section
      title="Spellings and phrases"
      lead="Make one word of several, so that a change of spelling does not pass for a change of meaning."
    >
      <div className="columns">
        <MergeEditor amend={amend} />
        <PhraseEditor amend={amend} />
      </div>
      <SpellingSuggestions amend={amend} />
    </Section>
  );
}

function MergeEditor({ amend }: { amend: Amendments }): ReactNode {
  const { corpus } = useManifest();
  const { merges } = amend.choices;
  const [kind, setKind] = useState<Merge["kind"]>("words");
  const [from, setFrom] = useState("");
  const [to, setTo] = useState("");
  const draft: Merge =
    kind === "words"
      ? { kind, from: listOf(from), to: to.trim() }
      : { kind, from: from.trim(), to: to.trim() };
  const isWhole = draft.from.length > 0 && (draft.to !== "" || kind === "letters");
  const settled = useSettled(draft);
  const preview = useResult(
    [corpus, settled],
    isWhole ? (services) => services.corpus.previewMerge(settled) : undefined,
  ).latest;

  function add(event: FormEvent): void {
    event.preventDefault();
    amend.choose({ merges: [...merges, draft] });
    setFrom("");
    setTo("");
  }
  return (
    <form className="card stack" onSubmit={add}>
      <h3>Merge spellings</h3>
      <Segmented hideLabel label="What to merge" options={KINDS} value={kind} onChange={setKind} />
      <div className="toolbar merge-fields">
        <TextField
          label="Read"
          placeholder={kind === "words" ? "to-day, nation*" : "qv"}
          value={from}
          onChange={setFrom}
        />
        <TextField
          label="As"
          placeholder={kind === "words" ? "today" : "kv"}
          value={to}
          onChange={setTo}
        />
        <Button type="submit" isDisabled={!isWhole}>
          Merge
        </Button>
      </div>
      <div className="small muted" aria-live="polite">
        {!isWhole || !preview
          ? kind === "words" && "Part words with commas. A star stands for any letters."
          : preview.words === 0
            ? "That changes no word."
            : `That changes ${plural(preview.words, "word")}, used ${plural(preview.uses, "time")}: ${preview.examples
                .slice(0, 16)
                .map(
                  ({ from, to, count }) =>
                    `${kind === "letters" ? `${from} → ${to}` : from} (${formatCount(count)})`,
                )
                .join(", ")}${preview.words > 16 ? "…" : "."}`}
      </div>
      <Applied
        label="Merges"
        items={merges.map(describe)}
        onChange={(kept) => amend.choose({ merges: kept.map((index) => merges[index]) })}
      />
    </form>
  );
}

function PhraseEditor({ amend }: { amend: Amendments }): ReactNode {
  const { corpus } = useManifest();
  const { phrases } = amend.choices;
  const [text, setText] = useState("");
  const drafts = listOf(text);
  const settled = useSettled(drafts.slice(0, 5));
  const preview = useResult([corpus, settled], (services) =>
    Promise.all(
      settled.map(
        async (phrase) =>
          `“${phrase}” occurs ${plural(await services.corpus.previewPhrase(phrase), "time")}.`,
      ),
    ),
  ).latest;

  function add(event: FormEvent): void {
    event.preventDefault();
    amend.choose({ phrases: [...new Set([...phrases, ...drafts])] });
    setText("");
  }
  return (
    <form className="card stack" onSubmit={add}>
      <h3>Phrases</h3>
      <div className="toolbar merge-fields">
        <TextField
          label="Treat as one word"
          placeholder="social security, civil war"
          value={text}
          onChange={setText}
        />
        <Button type="submit" isDisabled={drafts.length === 0}>
          Add
        </Button>
      </div>
      <div className="small muted" aria-live="polite">
        {drafts.length > 0 && preview?.length
          ? preview.join(" ")
          : "A phrase gets a meaning of its own, and is shown as social_security."}
      </div>
      <Applied
        label="Phrases"
        items={phrases}
        onChange={(kept) => amend.choose({ phrases: kept.map((index) => phrases[index]) })}
      />
    </form>
  );
}

/** The rules in force. `onChange` gets the indexes of those that remain. */
function Applied({
  label,
  items,
  onChange,
}: {
  label: string;
  items: string[];
  onChange: (kept: number[]) => void;
}): ReactNode {
  if (items.length === 0) return null;
  return (
    <>
      <ul className="applied" aria-label={label}>
        {items.map((item, index) => (
          <li key={index}>
            <span className="reading">{item}</span>
            <Button
              small
              variant="quiet"
              icon={X}
              aria-label={`Undo ${item}`}
              onPress={() => onChange([...items.keys()].filter((other) => other !== index))}
            />
          </li>
        ))}
      </ul>
      {items.length > 2 && (
        <div>
          <Button small variant="quiet" onPress={() => onChange([])}>
            Undo all {formatCount(items.length)}
          </Button>
        </div>
      )}
    </>
  );
}
