import { parseAsString, useQueryState } from "nuqs";
import { type ReactNode, useCallback, useDeferredValue, useMemo } from "react";
import type { ChangeList } from "../../study/api/changes";
import {
  type Comparison,
  FALSE_DISCOVERY_RATE,
  filterRows,
  LEAST_DOCUMENTS,
  LEAST_USES,
  mostStable,
  unknownDocuments,
  untested,
} from "../../study/api/changes";
import { spoken } from "../../study/api/corpus";
import { Dialog } from "../kit/Dialog";
import { formatCount, formatPercent } from "../kit/format";
import { Notice } from "../kit/Notice";
import { Empty, Facts, Section } from "../kit/Page";
import { Term } from "../kit/Term";
import { CellCounts } from "./CellCounts";
import { ChangeFilters } from "./ChangeFilters";
import { ChangePlot } from "./ChangePlot";
import { ChangeTable } from "./ChangeTable";
import { Evidence } from "./Evidence";
import { Q_MEANS, SIZE_MEANS } from "./terms";
import { useListChoices } from "./use-list-choices";
import { WordLinks } from "./WordLinks";

const TESTED_MEANS = `A word is tested if it has ${LEAST_USES} uses in ${LEAST_DOCUMENTS} documents on each side of the comparison.`;

interface Props {
  model: string;
  comparison: Comparison;
  list: ChangeList;
}

export function ChangeResults({ model, comparison, list }: Props): ReactNode {
  const [choices, choose] = useListChoices();
  const [opened, setOpened] = useQueryState("evidence", parseAsString);
  const open = useCallback((word: string) => void setOpened(word), [setOpened]);
  const shown = useDeferredValue(choices);
  const kept = useMemo(() => filterRows(list.rows, shown), [list, shown]);
  const stable = shown.end === "stable";
  const rows = useMemo(() => (stable ? mostStable(kept) : kept), [kept, stable]);
  const missing = useMemo(() => untested(list.rows, shown.words), [list, shown.words]);
  const flagged = list.rows.filter(({ finding }) => finding !== "none").length;
  const grouped = comparison.kind === "groups";

  if (list.rows.length === 0)
    return <Empty title="No word has enough uses to be tested">{TESTED_MEANS}</Empty>;
  return (
    <>
      <Facts
        facts={[
          {
            label: <Term means={TESTED_MEANS}>Words tested</Term>,
            value: formatCount(list.rows.length),
          },
          {
            label: <Term means={Q_MEANS}>Differ by more than chance</Term>,
            value: `${formatCount(flagged)} (${formatPercent(flagged / list.rows.length)})`,
          },
          {
            label: "Likely false alarms among them",
            value: flagged
              ? `${formatCount(Math.ceil(flagged * FALSE_DISCOVERY_RATE))} or fewer`
              : "–",
          },
        ]}
      />
      {!list.documentsKnown && <Notice tone="warning">{unknownDocuments(comparison)}</Notice>}
      {grouped && (
        <Section
          title="What is compared"
          lead="The groups are compared only within each period that has both, so a change over time cannot pass for a difference between them. Where a group is one or two people, the difference may be theirs."
        >
          <CellCounts
            label="Texts in each period and group"
            cells={list.cells}
            groups={comparison.values}
            counts={[
              ["documents", list.cells.map(({ documents }) => documents)],
              ["words", list.cells.map(({ tokens }) => tokens)],
            ]}
          />
        </Section>
      )}
      <Section
        title={
          stable ? "The most stable words" : `The largest ${grouped ? "differences" : "changes"}`
        }
        lead={
          stable ? (
            "Words used throughout, ordered by the most that they can have moved. Rare words are absent from the top: there is too little to go on."
          ) : (
            <>
              Ordered by the part of each word’s <Term means={SIZE_MEANS}>size</Term> that chance
              cannot account for, with names, common words and likely noise marked down. Read a
              word’s evidence before you cite it: a new topic moves words too.
            </>
          )
        }
      >
        <ChangeFilters grouped={grouped} value={choices} onChange={choose} />
        {missing.length > 0 && <Notice title="Too few uses to test">{missing.join(", ")}</Notice>}
        <ChangeTable key={shown.end} {...{ model, comparison, list, rows, stable }} onOpen={open} />
      </Section>
      <ChangePlot rows={kept} band={list.band} grouped={grouped} onPick={open} />
      {list.clusters.length > 0 && (
        <Section
          title="Words that moved together"
          lead="Their contexts moved the same way at the same time. That is often one change of topic, genre or spelling, and not several changes of meaning."
        >
          <ul className="columns change-clusters">
            {list.clusters.map(({ words, around }) => (
              <li key={words[0]} className="card">
                {around && <div className="eyebrow">Around {spoken(around)}</div>}
                <WordLinks words={words} />
              </li>
            ))}
          </ul>
        </Section>
      )}
      {opened !== null && (
        <Dialog wide title={`The evidence on “${opened}”`} onClose={() => void setOpened(null)}>
          <Evidence model={model} comparison={comparison} word={opened} />
        </Dialog>
      )}
    </>
  );
}
