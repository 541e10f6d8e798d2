import {
  aNumber,
  type Found,
  mergedInto,
  type Remark,
  setAside,
  tooRare,
  whyUnused,
  withoutTexts,
} from "../../analyses/word/remarks";
import type { Track } from "../../analyses/word/track";
import {
  conceptNamed,
  type Item,
  parseQuery,
  partSense,
  type ResolvedQuery,
  targetOf,
} from "../../corpus/text/query";
import { isWhole } from "../../corpus/text/scope";
import type { Sought } from "../../corpus/text/text";
import { queryWord } from "../../corpus/words/reading";
import { InputError } from "../../ports/input-error";
import type { Task } from "../../ports/task";
import type { OpenStudy } from "../open-study";
import { finderOf, isImported, isWords, resolve, type Source } from "./source";

const LISTED_MATCHES = 12;

/** A query as the study understands it. */
export interface Lookup {
  /** The same for all ways of typing it. */
  query: string;
  label: string;
  kind: "word" | "phrase" | "pattern" | "list" | "concept" | "sense";
  /** The alternatives of a list or a concept. */
  members: string[];
  /** The commonest words that a pattern takes in, and how many it takes in all. */
  matches?: { words: string[]; all: number };
  /** Whether any use is known in the scope. */
  used: boolean;
  /** One word's own, the mean of several words' own, or made from the uses. Absent if it has none. */
  vectors?: "trained" | "mean" | "inferred";
  remarks: Remark[];
  /** The words with a star or a note that have since been merged into it. */
  noted: string[];
}

/** `track` is the query's in the source's model, if there is one. */
export async function lookUp(
  study: OpenStudy,
  source: Source,
  typed: string,
  track?: Track,
  task?: Task,
): Promise<Lookup> {
  const { concepts, notes } = study.manifest;
  const finder = await finderOf(study, source.model);
  const parsed = parseQuery(partSense(typed)[0], concepts);
  const query = await resolve(study, source.model, typed);
  const { items, label, target } = query;
  if (items.length === 0) throw new InputError("Type a word to look for.");
  const concept = typed.startsWith("@") ? conceptNamed(concepts, typed.slice(1)) : undefined;
  const kind = concept ? "concept" : kindOf(query);
  const followed = Boolean(track?.stations.length);
  const explained = await explain(study, source, query, followed, task);
  const { used } = explained;
  let { remarks } = explained;

  if (!isImported(study, source.model)) {
    const { corpus } = await study.text(source.model);
    for (const one of parsed.any)
      remarks.push(
        ...[mergedInto(corpus, one, finder.resolve({ any: [one] }).items[0]) ?? []].flat(),
      );
    const plain = items.filter((item) => item.kind !== "pattern");
    const lacking = setAside(
      corpus,
      plain.flatMap((item) => item.lacking),
    );
    // A word that stands only in joined phrases is not absent.
    if (items.length === 1 && lacking.length > 0) remarks = [];
    remarks.push(...lacking, ...setAside(corpus, finder.wordsOf(targetOf(plain))));
  }
  const { choices } = finder.vocabulary;
  const isPattern = kind === "pattern" && target.words.length > 0;
  const reach = label.slice(items.map((item) => item.label).join(", ").length);
  return {
    query: concept ? `@${concept.name}` : label,
    label: concept?.name ?? label,
    kind,
    members: kind === "concept" || kind === "list" ? items.map((item) => item.label + reach) : [],
    matches: isPattern
      ? {
          words: target.words.slice(0, LISTED_MATCHES).map((id) => finder.vocabulary.words[id]),
          all: target.words.length,
        }
      : undefined,
    used,
    vectors: !followed
      ? undefined
      : track!.inferred
        ? "inferred"
        : track!.words.length > 1
          ? "mean"
          : "trained",
    remarks,
    noted: notes
      .map(({ word }) => word)
      .filter((word) => word !== label && queryWord(word, choices) === label),
  };
}

function kindOf({ items, near, chosen }: ResolvedQuery): Lookup["kind"] {
  const [{ kind }] = items;
  if (chosen) return "sense";
  if (items.length > 1) return "list";
  return kind === "number" ? "word" : near.length > 0 ? "phrase" : kind;
}

/** Says why a query has no use or no vector, and else why any of its alternatives has none. */
async function explain(
  study: OpenStudy,
  { model, scope }: Source,
  query: ResolvedQuery,
  followed: boolean,
  task?: Task,
): Promise<Pick<Lookup, "used" | "remarks">> {
  const finder = await finderOf(study, model);
  const hasVectors = (item: Item): boolean =>
    followed &&
    isWords(query) &&
    isWhole(scope) &&
    finder.wordsOf(item).some((word) => finder.space!.has(word));
  const remarks = query.items.filter(({ kind }) => kind === "number").map(aNumber);
  const doubtful = query.items.filter((item) => item.kind !== "number" && !hasVectors(item));
  const imported = isImported(study, model);
  const minCount = model ? study.model(model).training?.settings.minCount : undefined;

  if (imported || !study.manifest.hasTexts) {
    const counts = imported ? undefined : (await study.text(model)).corpus.counts;
    const countOf = ({ words }: Item): number =>
      words.reduce((sum, id) => sum + (counts?.[id] ?? 0), 0);
    if (query.near.length > 0)
      return { used: false, remarks: [withoutTexts({ ...query, kind: "phrase" }, imported, [])] };
    for (const item of doubtful)
      remarks.push(
        countOf(item) > 0 && minCount
          ? tooRare(item.label, countOf(item), minCount, finder.respellings(item))
          : withoutTexts(
              item.phrases.length > 0 ? { ...item, kind: "phrase" } : item,
              imported,
              finder.respellings(item),
            ),
      );
    return { used: isWords(query) && (followed || doubtful.some(countOf)), remarks };
  }

  const text = await study.text(model);
  const { periodOf } = text.within(scope);
  const count = async (label: string, sought: Sought): Promise<Found> => {
    const uses = await text.usesAnywhere(sought, task);
    const found = { label, anywhere: uses.length, inPeriods: 0, inScope: 0 };
    for (let use = 0; use < uses.length; use++) {
      found.inPeriods += Number(text.periodOf[uses.document(use)] >= 0);
      found.inScope += Number(periodOf[uses.document(use)] >= 0);
    }
    return found;
  };
  if (doubtful.length === 0) return { used: followed, remarks };
  const whole = await count(query.label, query);
  for (const item of doubtful) {
    const isAll = query.items.length === 1 && query.near.length === 0;
    // Beside alternatives that have uses, only one that the corpus lacks is worth a scan.
    if (!isAll && whole.inScope > 0 && item.lacking.length === 0) continue;
    const found = isAll ? whole : await count(item.label, { target: item, near: [] });
    remarks.push(
      ...[whyUnused(found, found.anywhere > 0 ? [] : finder.respellings(item)) ?? []].flat(),
    );
  }
  if (whole.inScope === 0 && remarks.length === 0) remarks.push(whyUnused(whole, [])!);
  if (whole.inScope > 0 && !followed && minCount)
    remarks.push(
      tooRare(
        query.label,
        whole.inScope,
        minCount,
        query.items.length === 1 ? finder.respellings(query.items[0]) : [],
      ),
    );
  return { used: whole.inScope > 0, remarks };
}
