import type { Corpus } from "../../../corpus/corpus";
import type { Nearness, Target } from "../../../corpus/text/matcher";
import { byDocument } from "../../../corpus/text/partition";
import { NEAR_WORDS, type ResolvedQuery, resolveQuery, targetOf } from "../../../corpus/text/query";
import type { Text } from "../../../corpus/text/text";
import type { YearSpan } from "../../../corpus/years";
import { range } from "../../../numeric/indices";
import { InputError } from "../../../ports/input-error";
import { stepOf, type Task } from "../../../ports/task";
import type { Calendar } from "../calendar";
import type { TermTable } from "../term-table";
import { CATEGORIES, hasTag, type Lexicon } from "./lexicon";

export interface EmotionTerm extends Target {
  label: string;
  tags: number;
}

/** Uses of a lexicon's words: all of them, or those near some terms. */
export interface EmotionCounts {
  /** Those that are used. A shared copy has "" for one that it withholds. */
  words: string[];
  tags: number[];
  dates: YearSpan[];
  /** By date, then word. */
  uses: Float32Array;
  /** In order of date, with their uses by category. No two share any text. */
  documents: { date: number; uses: number[] }[];
  /** Of the terms to count near, those that are never used. */
  absent?: string[];
}

export function addUses(byCategory: number[], tags: number, uses: number): void {
  for (let category = 0; category < CATEGORIES.length; category++)
    if (hasTag(tags, category)) byCategory[category] += uses;
}

export const noUses = (): number[] => CATEGORIES.map(() => 0);

/** The entries that the corpus has, with a capital too where it keeps case. */
export function emotionTerms(corpus: Corpus, lexicon: Lexicon): EmotionTerm[] {
  const found = new Map<string, EmotionTerm>();
  for (const [word, tags] of lexicon) {
    if (!/\p{L}/u.test(word)) continue;
    const capitalised = corpus.choices.keepCase ? [word[0].toUpperCase() + word.slice(1)] : [];
    const { items } = resolveQuery(corpus, { any: [word, ...capitalised] });
    for (const { label, words, phrases } of items)
      if (words.length + phrases.length > 0)
        found.set(label, { label, words, phrases, tags: tags | (found.get(label)?.tags ?? 0) });
  }
  return [...found.values()];
}

/** A use near two of the terms is found once, and a term is not near itself. */
export function nearAny(terms?: ResolvedQuery[]): Nearness[] {
  if (!terms) return [];
  if (terms.some(({ near }) => near.length > 0))
    throw new InputError("Emotions are counted near the terms, so a term cannot have a NEAR.");
  const target = targetOf(terms.map((term) => term.target));
  return [{ target, before: NEAR_WORDS, after: NEAR_WORDS }];
}

export async function countEmotions(
  text: Text,
  { dates, dateOf }: Calendar,
  entries: EmotionTerm[],
  terms?: ResolvedQuery[],
  task: Task = {},
): Promise<EmotionCounts> {
  const near = nearAny(terms);
  const passes = terms ? 3 : 2;
  const count = async (
    pass: number,
    [groupOf, groups]: [Int32Array, number],
    targets: Target[],
    where = near,
  ): Promise<Uint32Array[]> => {
    const step = stepOf(task, pass / passes, (pass + 1) / passes);
    const units = byDocument(text.corpus, groupOf);
    const found = await text.count(units, groups, { of: { targets, near: where } }, step);
    return found.map(({ uses }) => uses);
  };
  const isUsed = (rows: Uint32Array[], target: number): boolean => rows.some((row) => row[target]);

  const byDate = await count(0, [dateOf, dates.length], entries);
  const used = range(0, entries.length).filter((entry) => isUsed(byDate, entry));
  const categories = CATEGORIES.map((_, category) =>
    targetOf(entries.filter(({ tags }) => hasTag(tags, category))),
  );
  const apart = dateOf.map((date, document) => (date < 0 ? -1 : document));
  const documents = await count(1, [apart, apart.length], categories);
  const targets = terms?.map(({ target }) => target);
  const ofTerms = targets && (await count(2, [dateOf, dates.length], targets, []));
  return {
    words: used.map((entry) => entries[entry].label),
    tags: used.map((entry) => entries[entry].tags),
    dates,
    uses: Float32Array.from(byDate.flatMap((row) => used.map((entry) => row[entry]))),
    documents: documents
      .map((uses, document) => ({ date: dateOf[document], uses: [...uses] }))
      .filter(({ date }) => date >= 0)
      .sort((a, b) => a.date - b.date),
    absent: terms?.filter((_, term) => !isUsed(ofTerms!, term)).map(({ label }) => label),
  };
}

/** From a table of the lexicon's words with one row a date. Each date stands for a document. */
export function emotionsInTable(
  { terms, dates, counts }: TermTable,
  tags: number[],
): EmotionCounts {
  const uses = new Float32Array(counts.length);
  const documents = range(0, dates.length).map((date) => ({ date, uses: noUses() }));
  for (let word = 0; word < terms.length; word++)
    for (const own of documents) {
      const count = counts[word * dates.length + own.date];
      uses[own.date * terms.length + word] = count;
      addUses(own.uses, tags[word], count);
    }
  return { words: terms, tags, dates, uses, documents };
}
