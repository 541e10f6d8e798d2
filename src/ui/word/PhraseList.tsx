import { maxIndex } from "d3";
import { Link2 } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import type { Period } from "../../study/api/corpus";
import type { FoundPhrase } from "../../study/api/words";
import type { Model } from "../../study/model";
import { Editing } from "../frame/Editing";
import { useManifest } from "../frame/study-context";
import { useAction, useResult } from "../frame/use-result";
import { useHref } from "../frame/view";
import { Await } from "../kit/Await";
import { Button, LinkButton } from "../kit/Button";
import { Select } from "../kit/Choices";
import { type Column, DataTable } from "../kit/DataTable";
import { plural } from "../kit/format";
import { ErrorNotice, Notice } from "../kit/Notice";
import { Page } from "../kit/Page";
import { Term } from "../kit/Term";
import { TextField } from "../kit/TextField";
import { WordLink } from "../kit/WordLink";
import { ScopeBar, useScope } from "./ScopeBar";
import { periodNamed } from "./subject";
import { useWordView } from "./word-view";

/** The phrases of the texts, to follow or to join in the next model. */
export function PhraseList({ model }: { model?: Model }): ReactNode {
  const { corpus, division } = useManifest();
  const source = { model: model?.id, scope: useScope(model) };
  const result = useResult([source, model ? null : [corpus, division]], ({ texts }, task) =>
    Promise.all([texts.phrases(source, task), texts.periods(source)]),
  );
  return (
    <Page
      title="Phrases"
      lead={
        <>
          Words that stand together far more often than chance would have it, by{" "}
          <Term means="Dunning's log-likelihood ratio. It grows with how often the words stand together, and with how seldom they would by chance.">
            association
          </Term>
          . Click one to follow it: that needs no training.
        </>
      }
    >
      <ScopeBar model={model} />
      <Await result={result} label="Looking for phrases">
        {([phrases, periods]) => <Phrases {...{ phrases, periods }} />}
      </Await>
    </Page>
  );
}

const sum = (values: number[]): number => values.reduce((a, b) => a + b, 0);

function Phrases({ phrases, periods }: { phrases: FoundPhrase[]; periods: Period[] }): ReactNode {
  const [view, setView] = useWordView();
  const href = useHref();
  const period = periodNamed(periods, view.in);
  const { containing } = view;
  const rows = useMemo(() => {
    const strength = ({ association }: FoundPhrase): number => association.at(period ?? -1)!;
    return phrases
      .filter(
        (found) =>
          strength(found) > 0 && found.phrase.toLowerCase().includes(containing.toLowerCase()),
      )
      .sort((a, b) => strength(b) - strength(a));
  }, [phrases, period, containing]);
  const columns = useMemo((): Column<FoundPhrase>[] => {
    const within = (values: number[]): number =>
      period === undefined ? sum(values) : values[period];
    const peak = ({ uses }: FoundPhrase): Period =>
      periods[maxIndex(uses, (count, at) => count / (periods[at].tokens || 1))];
    return [
      {
        title: "Phrase",
        value: ({ phrase }) => phrase,
        render: ({ phrase }) => <WordLink word={phrase} />,
      },
      {
        title: "Association",
        numeric: true,
        width: 8,
        value: ({ association }) => Math.round(association.at(period ?? -1)!),
      },
      { title: "Uses", numeric: true, width: 6, value: ({ uses }) => within(uses) },
      { title: "Documents", numeric: true, width: 8, value: ({ documents }) => within(documents) },
      {
        title: "First in",
        width: 8,
        value: ({ uses }) => periods[uses.findIndex(Boolean)].label,
        sortBy: ({ uses }) => uses.findIndex(Boolean),
      },
      {
        title: "Commonest in",
        width: 9,
        value: (found) => peak(found).label,
        sortBy: (found) => peak(found).from,
      },
      { title: "Next model", width: 9, render: ({ phrase }) => <JoinButton phrase={phrase} /> },
    ];
  }, [period, periods]);
  const joined = useManifest().collection.choices.phrases.length;

  return (
    <>
      <div className="toolbar">
        <Select
          label="Period"
          value={period ?? -1}
          options={[
            { value: -1, label: "All" },
            ...periods.map(({ label }, value) => ({ value, label })),
          ]}
          onChange={(chosen) => void setView({ in: periods[chosen]?.label ?? null })}
        />
        <TextField
          label="Containing"
          type="search"
          value={containing}
          onChange={(containing) => void setView({ containing }, { history: "replace" })}
        />
      </div>
      <DataTable
        label="Phrases"
        fileName={`Phrases ${view.in ?? ""}`.trim()}
        {...{ rows, columns }}
        sort={view.by ? { column: view.by, descending: view.descending } : undefined}
        onSort={({ column, descending }) => void setView({ by: column, descending })}
        maxHeight="70vh"
        empty="No words stand together often enough here."
      />
      {joined > 0 && (
        <Notice action={<LinkButton href={href({ screen: "train" })}>Go to training</LinkButton>}>
          The next model reads {plural(joined, "phrase")} as one word each. Their words then lose
          those uses.
        </Notice>
      )}
    </>
  );
}

/** Has the next model read a phrase as one word, or no longer. */
export function JoinButton({
  phrase,
  label = "Join",
}: {
  phrase: string;
  label?: string;
}): ReactNode {
  const joined = useManifest().collection.choices.phrases.includes(phrase);
  const toggle = useAction(({ corpus }, task) => corpus.joinPhrase(phrase, !joined, task));
  return (
    <Editing>
      <Button
        small
        icon={Link2}
        aria-label={`${label}: ${phrase}`}
        aria-pressed={joined}
        isPending={toggle.running}
        onPress={() => void toggle.run()}
      >
        {joined ? label.replace("Join", "Joined") : label}
      </Button>
      <ErrorNotice error={toggle.error} />
    </Editing>
  );
}
