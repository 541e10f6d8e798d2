import { type ReactNode, useState } from "react";
import type { ReadingChoices, ReadingReport } from "../../study/api/corpus";
import { useManifest } from "../frame/study-context";
import { Button } from "../kit/Button";
import { CheckList } from "../kit/CheckList";
import { Checkbox } from "../kit/Choices";
import { Dialog } from "../kit/Dialog";
import { formatCount, plural } from "../kit/format";
import { Section } from "../kit/Page";
import { Misreadings } from "./Misreadings";
import type { Amendments } from "./use-amendments";

interface Props {
  report: ReadingReport;
  amend: Amendments;
}

type Switch = {
  [Name in keyof ReadingChoices]: ReadingChoices[Name] extends boolean ? Name : never;
}[keyof ReadingChoices];

function splitEffect({ files }: ReadingReport): string {
  const total = (field: "texts" | "paragraphs" | "tokens"): number =>
    files.reduce((sum, file) => sum + file[field], 0);
  const sized = (documents: number): string =>
    `${plural(documents, "document")} of about ${plural(Math.round(total("tokens") / documents), "word")}`;
  if (total("paragraphs") === total("texts"))
    return "Your texts have no blank lines, so this changes nothing.";
  return `Whole, your texts are ${sized(total("texts"))}. Split, they are up to ${sized(total("paragraphs"))}. Split if blank lines part speeches or articles, not paragraphs.`;
}

export function ReadingSection({ report, amend }: Props): ReactNode {
  const { corpus } = useManifest();
  const { choices } = amend;
  const toggle = (name: Switch, label: string, hint: string): ReactNode => (
    <Checkbox
      label={label}
      hint={hint}
      value={choices[name]}
      onChange={(on) => amend.choose({ [name]: on })}
    />
  );
  return (
    <Section
      title="Documents and words"
      lead="Each of these can be undone, and none reads your files again."
    >
      <div className="columns">
        <div className="card stack">
          {toggle(
            "splitAtBlankLines",
            "Start a new document at each blank line",
            splitEffect(report),
          )}
          <Labels report={report} amend={amend} />
          {toggle(
            "keepCase",
            "Keep capital letters",
            "Tells “Bill” from “bill”, but also “The” from “the”.",
          )}
          {report.hasLemmas &&
            toggle(
              "lemmas",
              "Read lemmas instead of word forms",
              "“Roads” and “road” become one word, in the files that are tagged.",
            )}
          {toggle(
            "keepDuplicates",
            "Count duplicates each time",
            "A reprint would then weigh as much as a new text.",
          )}
          {!choices.keepDuplicates &&
            toggle(
              "keepNearDuplicates",
              "Count near duplicates each time",
              "Only texts that are alike to the letter are then counted once.",
            )}
          {toggle(
            "sentenceFilter",
            "Drop short and garbled sentences",
            "For poor OCR, after Hengchen and others: keeps sentences of ten words or more, at least half of them known.",
          )}
        </div>
        {corpus && (
          <div className="stack">
            <Misreadings />
          </div>
        )}
      </div>
    </Section>
  );
}

function Labels({ report: { labels }, amend }: Props): ReactNode {
  const { keepLabels, keptLabels } = amend.choices;
  const [dropped, setDropped] = useState<string[]>();
  const all = labels.map(([label]) => label);
  const without = (some: string[]): string[] => {
    const others = new Set(some);
    return all.filter((label) => !others.has(label));
  };
  const examples = labels.slice(0, 3).map(([label, count]) => `“${label}” (${formatCount(count)})`);
  return (
    <div className="field">
      <Checkbox
        label="Leave out speaker labels and stage directions"
        hint={
          labels.length > 0
            ? `Found: ${examples.join(", ")}. They show how a text was transcribed, not what was said.`
            : "None was found, such as “PM:” or “(Applause)”."
        }
        value={!keepLabels}
        onChange={(on) => amend.choose({ keepLabels: !on })}
      />
      {labels.length > 0 && !keepLabels && (
        <div className="under-checkbox">
          <Button small onPress={() => setDropped(without(keptLabels))}>
            Review all {formatCount(labels.length)}
            {keptLabels.length > 0 && `, ${keptLabels.length} kept`}…
          </Button>
        </div>
      )}
      {dropped && (
        <Dialog
          title="Labels to leave out"
          onClose={() => setDropped(undefined)}
          confirm={{
            label: "Apply",
            onPress() {
              amend.choose(
                dropped.length > 0 ? { keptLabels: without(dropped) } : { keepLabels: true },
              );
              setDropped(undefined);
            },
          }}
        >
          <CheckList
            label="Labels"
            items={labels.map(([label, count]) => ({
              value: label,
              label,
              detail: plural(count, "time"),
            }))}
            checked={dropped}
            onChange={setDropped}
          />
        </Dialog>
      )}
    </div>
  );
}
