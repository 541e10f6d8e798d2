import { parseAsString, useQueryState } from "nuqs";
import { type ReactNode, useCallback, useDeferredValue, useMemo } from "react";
import type { ChangeList as List, ChangeRow, Comparison } from "../../study/api/changes";
import {
  EARLIER_RESULTS,
  FALSE_DISCOVERY_RATE,
  filterRows,
  hasChanged,
  KINDS,
  NOTHING_CHANGED,
  nothingTested,
  ORDERS,
  TESTED_MEANS,
  unknownDocuments,
  untested,
} from "../../study/api/changes";
import type { Model } from "../../study/model";
import { Segmented } from "../kit/Choices";
import { spoken } from "../../study/api/corpus";
import { Dialog } from "../kit/Dialog";
import { formatCount, formatPercent } from "../kit/format";
import { Notice } from "../kit/Notice";
import { Empty, Facts, Section } from "../kit/Page";
import { Term } from "../kit/Term";
import { CellCounts } from "./CellCounts";
import { ChangeFilters } from "./ChangeFilters";
import { ChangeList } from "./ChangeList";
import { ChangePlot } from "./ChangePlot";
import { Evidence } from "./Evidence";
import { KIND_MEANS, Q_MEANS } from "./terms";
import { useListChoices } from "./use-list-choices";
import { WordLinks } from "./WordLinks";
import type { Repeat } from "../../study/api/dossier";
import { Repeatable } from "../kit/repeatable";

interface Props {
  model: Model;
  comparison: Comparison;
  list: List;
  /** Stand above the list. */
  controls: ReactNode;
}

export function ChangeResults({ model, comparison, list, controls }: Props): ReactNode {
  const [choices, choose] = useListChoices();
  const [opened, setOpened] = useQueryState("evidence", parseAsString);
  const open = useCallback((word: string) => void setOpened(word), [setOpened]);
  const { leastUses, without, words } = choices;
  const search = useDeferredValue(choices.search);
  const kept = useMemo(
    () => filterRows(list.rows, { leastUses, without, search, words }),
    [list, leastUses, without, search, words],
  );
  const ofKind = useMemo(
    () =>
      new Map<string, ChangeRow[]>([
        ...KINDS.map((kind) => [kind, filterRows(kept, { kinds: [kind] })] as const),
        ["all", kept],
      ]),
    [kept],
  );
  const stable = choices.end === "stable";
  // A word that is asked for by name is shown whatever its kind.
  const kind =
    stable || !list.hasKinds
      ? "all"
      : (choices.kind ?? (search || words.length > 0 ? "all" : "meaning"));
  const order = stable
    ? "stable"
    : (choices.order ?? (kind === "meaning" || kind === "all" ? "score" : "at_least"));
  const rows = useMemo(() => ORDERS[order](ofKind.get(kind)!), [ofKind, kind, order]);
  const missing = useMemo(() => untested(list.rows, words), [list, words]);
  const flagged = list.rows.filter(hasChanged).length;
  const grouped = comparison.kind === "groups";
  // The terminal has no search, and reads closely only the words that it is given.
  const isRepeatable = !search && !(list.encoder && words.length > 0);
  const repeat = (options?: Repeat["options"]): Repeat | undefined =>
    isRepeatable
      ? {
          ...{ command: "changes", comparison, repeated: { word: words } },
          options: {
            ...options,
            "min-uses": leastUses || null,
            without,
            encoder: list.encoder,
            csv: true,
          },
        }
      : undefined;

  if (list.rows.length === 0)
    return (
      <Empty title="No word has enough uses to be tested">{nothingTested(list, comparison)}</Empty>
    );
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
          ...(list.hasKinds
            ? [
                {
                  label: (
                    <Term means={KIND_MEANS.meaning}>
                      Possible {grouped ? "differences in" : "changes of"} meaning
                    </Term>
                  ),
                  value: formatCount(filterRows(list.rows, { kinds: ["meaning"] }).length),
                },
              ]
            : []),
        ]}
      />
      {flagged === 0 && (
        <Notice title={NOTHING_CHANGED}>
          A small change, or one in a rare word, may have gone unseen.
        </Notice>
      )}
      {!list.hasKinds && <Notice>{EARLIER_RESULTS}</Notice>}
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
          stable
            ? "Words used throughout, ordered by the most that they can have moved. Rare words are absent from the top: there is too little to go on."
            : undefined
        }
      >
        {!stable && controls}
        <ChangeFilters
          mixed={kind === "all"}
          grouped={grouped}
          order={order}
          value={choices}
          onChange={choose}
        />
        {!stable && list.hasKinds && (
          <Segmented
            label={`Kind of ${grouped ? "difference" : "change"}`}
            options={[...KINDS, "all" as const].map((value) => ({
              value,
              label: `${value[0].toUpperCase()}${value.slice(1)} (${formatCount(ofKind.get(value)!.length)})`,
            }))}
            hint={kind === "all" ? "Every tested word, changed or not." : KIND_MEANS[kind]}
            value={kind}
            onChange={(kind) => choose({ kind, order: null })}
          />
        )}
        {missing.length > 0 && <Notice title="Too few uses to test">{missing.join(", ")}</Notice>}
        <Repeatable value={repeat({ sort: order, kind: kind !== "all" && kind })}>
          <ChangeList
            {...{ model, comparison, list, rows }}
            showing={stable ? "most stable" : kind}
            ranked={order === "score"}
            page={choices.page}
            onPage={(page) => choose({ page })}
            onOpen={open}
          />
        </Repeatable>
      </Section>
      <Repeatable value={repeat()}>
        <ChangePlot rows={kept} list={list} grouped={grouped} onPick={open} />
      </Repeatable>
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
          <Evidence model={model.id} comparison={comparison} query={opened} />
        </Dialog>
      )}
    </>
  );
}
