import type { Merge, ReadingChoices } from "../../corpus/choices";
import { findDocuments } from "../../corpus/document-list";
import { divide, type Division, NO_VALUE, type Period } from "../../corpus/periods";
import type { Text } from "../../corpus/text/text";
import { queryWord, wordId } from "../../corpus/words/reading";
import { yearLabel } from "../../corpus/years";
import { groupBy } from "../../numeric/indices";
import type { Task } from "../../ports/task";
import { count, figure, list, named, quoted, type Sentence, type Some } from "./prose";

/** What a model's choices did to its corpus. A shared copy stores it, since it could not tell. */
export interface CorpusAccount {
  /** Documents. Each is counted under the first cause that left it out. */
  excluded: Some;
  filtered: number;
  outsideYears: number;
  copies: number;
  straddling: number;
  /** Those that occur in the model's documents. */
  phrases: Some;
  merges: { count: number; rules: Merge[] };
}

const MOST_DOCUMENTS = 3;
const MOST_RULES = 20;

export async function accountOf(
  text: Text,
  division: Division,
  task?: Task,
): Promise<CorpusAccount> {
  const { corpus } = text;
  const { choices, chunks } = corpus;
  const { found, omissionOf } = findDocuments(corpus, division, { text: "", leftOutOnly: true });
  const byCause = groupBy(found, omissionOf);
  const names =
    byCause.get("excluded")?.map((at) => text.shortName(corpus.documents.nameOf(at))) ?? [];

  const ids = [
    ...new Set(choices.phrases.map((phrase) => wordId(corpus, queryWord(phrase, choices)))),
  ];
  let joined = ids.filter((id) => id >= 0 && corpus.words[id].includes("_"));
  if (joined.length > 0 && chunks.length > 0) {
    const queries = joined.map((id) => ({ target: { words: [id], phrases: [] }, near: [] }));
    const uses = await text.countQueries(queries, undefined, task);
    joined = joined.filter((_, at) => uses[at].some(Boolean));
  }
  return {
    excluded: { count: names.length, names },
    filtered: byCause.get("filtered")?.length ?? 0,
    outsideYears: byCause.get("years")?.length ?? 0,
    copies: byCause.get("copy")?.length ?? 0,
    straddling: divide(corpus, division).straddling.length,
    phrases: { count: joined.length, names: joined.map((id) => corpus.words[id]) },
    merges: { count: choices.merges.length, rules: choices.merges },
  };
}

export function describePeriods(periods: Period[]): string {
  const labels = periods.map(({ label }) => label);
  const unbroken = periods.every(
    ({ from }, index) => index === 0 || from === periods[index - 1].to + 1,
  );
  const even = periods.every(({ from, to }) => to - from === periods[0].to - periods[0].from);
  const span =
    unbroken && even && labels.length > 3 ? `${labels[0]} to ${labels.at(-1)}` : list(labels);
  return `${count(periods.length, "period")} (${span})`;
}

export function facetValue(value: string): string {
  return value === NO_VALUE ? "not given" : value;
}

export function describeCorpus(
  { name, periods, division }: { name: string; periods: Period[]; division: Division },
  { excluded, filtered, outsideYears, copies, straddling }: CorpusAccount,
): Sentence[] {
  const sizes = periods.map(({ tokens }) => tokens);
  const tokens = sizes.reduce((sum, size) => sum + size, 0);
  const documents = periods.reduce((sum, period) => sum + period.documents, 0);
  const range = `, of ${figure(Math.min(...sizes))} to ${count(Math.max(...sizes), "word")} each`;
  const filters = Object.entries(division.filters ?? {}).map(
    ([facet, values]) => `whose ${facet} is ${list(values.map(facetValue), "disjunction")}`,
  );
  const { from, to } = division;
  const years = [
    from !== undefined && `before ${yearLabel(from)}`,
    to !== undefined && `after ${yearLabel(to)}`,
  ];
  const spanning = `${count(straddling, "document")} whose dates span several periods`;
  const leftOut = [
    excluded.count > 0 &&
      `${count(excluded.count, "document")} by choice${named(excluded, MOST_DOCUMENTS)}`,
    outsideYears > 0 &&
      `${count(outsideYears, "document")} from ${years.filter(Boolean).join(" or ")}`,
    copies > 0 && `${count(copies, "near duplicate")} of documents that it keeps`,
    straddling > 0 && !division.straddling && spanning,
  ].filter((cause) => cause !== false);
  return [
    `The corpus (“${name}”) has ${count(tokens, "word")} in ${count(documents, "document")}, and was divided into ${describePeriods(periods)}${periods.length > 1 ? range : ""}.`,
    filtered > 0 &&
      `It is limited to documents ${list(filters)}, which leaves out ${figure(filtered)}.`,
    leftOut.length > 0 && `It ${filtered > 0 ? "also " : ""}leaves out ${list(leftOut)}.`,
    straddling > 0 && division.straddling && `The middle year gave the period of ${spanning}.`,
  ];
}

function describeMerge(merge: Merge): string {
  const from =
    merge.kind === "words" ? merge.from.map(quoted).join("/") : `the letters ${quoted(merge.from)}`;
  return `${from} as ${quoted(merge.to)}`;
}

export function describeReading(
  choices: ReadingChoices,
  { phrases, merges }: CorpusAccount,
): Sentence[] {
  const kept =
    choices.keptLabels.length > 0 ? `, except ${list(choices.keptLabels.map(quoted))},` : "";
  const steps = [
    choices.keepCase ? "case was kept" : "words were put in lower case",
    choices.splitAtBlankLines && "files were split into documents at blank lines",
    !choices.keepDuplicates && "any duplicate documents were dropped",
    !choices.keepLabels && `any speaker labels and stage directions${kept} were dropped`,
    choices.lemmas && "lemmas were used where the files had them",
    choices.sentenceFilter && "short or garbled sentences were dropped",
  ];
  const spelt = phrases.names.map((phrase) => quoted(phrase.replaceAll("_", " ")));
  const rules = { count: merges.count, names: merges.rules.map(describeMerge) };
  return [
    `In reading it, ${list(steps.filter((step) => step !== false))}.`,
    phrases.count > 0 &&
      `The words of ${count(phrases.count, "phrase")} were joined${named({ ...phrases, names: spelt }, MOST_RULES)}.`,
    merges.count > 0 &&
      `Spellings were merged by ${count(merges.count, "rule")}${named(rules, MOST_RULES)}.`,
  ];
}
