import { sum } from "d3";
import {
  parseAsArrayOf,
  parseAsBoolean,
  parseAsString,
  parseAsStringLiteral,
  useQueryStates,
} from "nuqs";
import { type ReactNode, useMemo } from "react";
import { OVER_TIME, unknownDocuments } from "../../study/api/changes";
import { spoken } from "../../study/api/corpus";
import {
  describeNote,
  filterTurns,
  type Turn,
  TURN_NOTES,
  type TurnNote,
  type TurnRow,
  TURNS,
  turnSheet,
} from "../../study/api/turnover";
import type { Scope } from "../../study/api/words";
import type { Model } from "../../study/model";
import type { TurnoverList } from "../../study/services/turnover";
import { useManifest } from "../frame/study-context";
import { useResult } from "../frame/use-result";
import { Await } from "../kit/Await";
import { Checkbox, Segmented, Select } from "../kit/Choices";
import { type Column, DataTable } from "../kit/DataTable";
import { plural } from "../kit/format";
import { Notice } from "../kit/Notice";
import { Page } from "../kit/Page";
import { Term } from "../kit/Term";
import { WordLink } from "../kit/WordLink";
import { ScopeBar, useScope } from "../word/ScopeBar";
import { TurnFigure } from "./TurnFigure";
import { Repeatable } from "../kit/repeatable";

const KEYS = {
  turn: parseAsStringLiteral(TURNS).withDefault("new"),
  when: parseAsString.withDefault(""),
  only: parseAsStringLiteral(["words", "phrases"]),
  without: parseAsArrayOf(parseAsStringLiteral(TURN_NOTES)).withDefault([]),
  by: parseAsString,
  descending: parseAsBoolean.withDefault(false),
};
const TURN_LABELS: Record<Turn, string> = {
  new: "New",
  rising: "Rising",
  falling: "Falling",
  lost: "Lost",
};
const NOTE_LABELS: Record<TurnNote, string> = {
  name: "names",
  spelling: "spellings",
  misreading: "misreadings",
};

/** The words and phrases that appear, vanish, rise or fall. */
export function TurnoverPage({ model }: { model?: Model }): ReactNode {
  const { corpus, division, ownFacets } = useManifest();
  const source = { model: model?.id, scope: useScope(model) };
  const result = useResult(
    [source, ownFacets, model ? null : [corpus, division]],
    ({ turnover }, task) => turnover.list(source, task),
  );
  return (
    <Page
      title="New and lost words"
      lead={
        <>
          Words and phrases that appear in these texts, vanish, rise or fall, ranked by{" "}
          <Term means="How many times commoner it is, at the least, on one side of its step than on the other. A word that one document repeats counts little, so the figure allows for how few documents it may rest on.">
            how far at least
          </Term>
          .
        </>
      }
    >
      <ScopeBar model={model} />
      <Await result={result} label="Counting every word">
        {(list) => <Turns list={list} scope={source.scope} />}
      </Await>
    </Page>
  );
}

function columnsOf(labels: string[]): Column<TurnRow>[] {
  const figure = (title: string, value: (row: TurnRow) => number): Column<TurnRow> => ({
    ...{ title, value, numeric: true, width: 8 },
    render: (row) =>
      value(row).toLocaleString("en", { maximumSignificantDigits: value(row) < 1 ? 1 : 3 }),
  });
  return [
    {
      title: "Word",
      width: 14,
      value: ({ word }) => word,
      render: ({ word }) => <WordLink word={word} />,
    },
    { title: "When", width: 7, value: ({ cut }) => labels[cut], sortBy: ({ cut }) => cut },
    figure("Times, at least", ({ atLeast }) => atLeast),
    figure("Per million before", ({ rates }) => rates[0]),
    figure("Per million after", ({ rates }) => rates[1]),
    { title: "Documents", numeric: true, width: 8, value: ({ documents }) => sum(documents) },
    {
      title: "Used in",
      width: 13,
      value: ({ uses }) =>
        [...new Set([uses.findIndex(Boolean), uses.findLastIndex(Boolean)])]
          .map((at) => labels[at])
          .join(" to "),
      sortBy: ({ uses }) => uses.findIndex(Boolean),
    },
    { title: "Note", value: describeNote },
  ];
}

function Turns({ list, scope }: { list: TurnoverList; scope?: Scope }): ReactNode {
  const [{ turn, when, only, without, by, descending }, setKeys] = useQueryStates(KEYS, {
    history: "push",
  });
  const { labels, tokens, documentsKnown } = list;
  const steps = labels.filter((_, at) => at > tokens.findIndex(Boolean) && tokens[at] > 0);
  const period = steps.includes(when) ? labels.indexOf(when) : undefined;
  const rows = useMemo(
    () => filterTurns(list.rows, { turns: [turn], period, without, only: only ?? undefined }),
    [list, turn, period, without, only],
  );
  const columns = useMemo(() => columnsOf(labels), [labels]);
  const options = { turn, when: period !== undefined && when, only, without, csv: true };
  const hidden = new Intl.ListFormat("en-GB", { type: "disjunction" }).format(
    without.map((note) => NOTE_LABELS[note]),
  );
  const title = `${TURN_LABELS[turn]} ${only ?? "words"}${period === undefined ? "" : ` in ${spoken(when)}`}${hidden && `, without ${hidden}`}`;
  return (
    <Repeatable value={{ command: "new-words", scope, options }}>
      <div className="toolbar">
        <Segmented
          label="Show"
          options={TURNS.map((value) => ({ value, label: TURN_LABELS[value] }))}
          value={turn}
          onChange={(turn) => void setKeys({ turn })}
        />
        <Select
          label="When"
          options={["", ...steps].map((value) => ({ value, label: value || "Any period" }))}
          value={period === undefined ? "" : when}
          onChange={(when) => void setKeys({ when })}
        />
        <Select<"" | "words" | "phrases">
          label="Of"
          options={[
            { value: "", label: "Words and phrases" },
            { value: "words", label: "Words" },
            { value: "phrases", label: "Phrases" },
          ]}
          value={only ?? ""}
          onChange={(only) => void setKeys({ only: only || null })}
        />
        {TURN_NOTES.map((note) => (
          <Checkbox
            key={note}
            label={`Hide ${NOTE_LABELS[note]}`}
            value={without.includes(note)}
            onChange={(hide) =>
              void setKeys({
                without: hide ? [...without, note] : without.filter((one) => one !== note),
              })
            }
          />
        ))}
      </div>
      {!documentsKnown && <Notice>{unknownDocuments(OVER_TIME)}</Notice>}
      {rows.length > 0 && <TurnFigure {...{ title, rows, list, scope }} />}
      <DataTable
        label={title}
        {...{ columns, rows }}
        csv={(sorted) => turnSheet([...sorted], labels)}
        sort={by ? { column: by, descending } : undefined}
        onSort={({ column, descending }) => void setKeys({ by: column, descending })}
        empty={`None of ${plural(list.tested, "word or phrase", "words and phrases")} surely did so. A step beside a period with little text is hard to be sure of.`}
      />
    </Repeatable>
  );
}
