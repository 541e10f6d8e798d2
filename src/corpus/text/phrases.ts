import { Shortlist } from "../../numeric/shortlist";
import { logDice, logLikelihood } from "../../numeric/statistics/association";
import { stepOf, type Task } from "../../ports/task";
import { isLoneLetter } from "../words/characters";
import { MARKS } from "../words/layout";
import type { StopWords } from "../words/stop-words";
import { firstWords, wordAt } from "../words/word-ids";
import type { ChunkReader } from "./chunks";
import type { Counts } from "./counts";
import type { Search } from "./matcher";
import { byDocument, eachRun, type Part } from "./partition";
import { batchesOf, eachPart, scan } from "./scan";
import type { Scope } from "./scope";
import type { Text } from "./text";

/** A phrase is made of words among so many of the commonest, so that three ids fit one number. */
const WORDS = 1 << 16;
const [CONTENT, LINK] = [1, 2];
/** Candidates are sought in this many batches at most, spread over the texts, and then counted in all. */
const MOST_BATCHES = 24;
const CANDIDATES = 4000;
const LEAST_USES = 5;
/** A pair gives way to a longer phrase that holds this share of its uses. */
const NESTED = 2 / 3;
/** Its words must stand in it for one use in 250 or so. */
const LEAST_LOG_DICE = 6;

/** Two or three words that stand together far more than chance would have it. Only a middle one may be a stop word. */
export interface FoundPhrase {
  phrase: string;
  /** The arrays are by period. */
  uses: number[];
  documents: number[];
  /** Dunning's log-likelihood ratio, in each period and then in all. */
  association: number[];
  logDice: number;
}

/** In a worker: the pairs that recur in these parts, as keys and counts in turn. */
export async function countPairs(
  chunks: ChunkReader,
  parts: Part[],
  kinds: Uint8Array,
): Promise<number[]> {
  const keys: number[] = [];
  await eachPart(chunks, parts, true, (part, tokens, codes) =>
    eachRun(part, (start, end) => {
      const kindAt = (at: number): number =>
        at < end && tokens[at] < kinds.length ? kinds[tokens[at]] : 0;
      for (let at = start; at < end; at++) {
        if (kindAt(at) !== CONTENT || codes![at + 1] & MARKS.pause) continue;
        const [first, middle] = [tokens[at] * WORDS, tokens[at + 1]];
        if (kindAt(at + 1) === CONTENT) keys.push(first + middle);
        if (kindAt(at + 1) && kindAt(at + 2) === CONTENT && !(codes![at + 2] & MARKS.pause))
          keys.push((middle + 1) * WORDS ** 2 + first + tokens[at + 2]);
      }
    }),
  );
  const sorted = Float64Array.from(keys).sort();
  const recurring: number[] = [];
  for (let first = 0, end = 0; first < sorted.length; first = end) {
    while (sorted[end] === sorted[first]) end++;
    if (end - first > 1) recurring.push(sorted[first], end - first);
  }
  return recurring;
}

function wordsOf(key: number): number[] {
  const [link, first] = [Math.floor(key / WORDS ** 2) - 1, Math.floor(key / WORDS) % WORDS];
  return [first, ...(link < 0 ? [] : [link]), key % WORDS];
}

/** The ids of the words that may be phrases. */
export async function candidatesIn(
  text: Text,
  stop: StopWords,
  scope: Scope,
  task: Task,
): Promise<number[][]> {
  const { corpus, pool } = text;
  const kinds = Uint8Array.from(firstWords(corpus, WORDS), (word) =>
    stop.has(word) ? LINK : isLoneLetter(word) ? 0 : CONTENT,
  );
  const all = batchesOf(byDocument(corpus, text.within(scope).periodOf).parts);
  const batches = all.filter((_, at) => at % Math.ceil(all.length / MOST_BATCHES) === 0);
  const counts = new Map<number, number>();
  const gather = (pairs: number[]): void => {
    for (let at = 0; at < pairs.length; at += 2)
      counts.set(pairs[at], (counts.get(pairs[at]) ?? 0) + pairs[at + 1]);
  };
  const label = "Looking for phrases";
  await scan(
    pool,
    { label, batches, job: (lane, parts) => lane.countPairs(parts, kinds), gather },
    task,
  );

  const total = corpus.counts.reduce((sum, count) => sum + count, 0);
  const best = new Shortlist<number>(CANDIDATES);
  for (const [key, count] of counts) {
    if (count < LEAST_USES) continue;
    const ids = wordsOf(key);
    best.add(key, logLikelihood(count, corpus.counts[ids[0]], corpus.counts[ids.at(-1)!], total));
  }
  return best.items.map(wordsOf);
}

export function searchFor(candidates: number[][]): Search {
  const targets = candidates.map((ids) => ({
    words: [],
    phrases: [{ slots: ids.map((id) => [id]), pauses: [] }],
  }));
  return { targets };
}

/** The phrases of the texts, most strongly associated first. */
export async function findPhrases(
  text: Text,
  stop: StopWords,
  scope: Scope,
  task: Task = {},
): Promise<FoundPhrase[]> {
  const candidates = await candidatesIn(text, stop, scope, stepOf(task, 0, 0.5));
  const together = await text.countByPeriod(
    { of: searchFor(candidates), spread: true },
    scope,
    stepOf(task, 0.5, 0.9),
  );
  const alone = await text.countByPeriod({ of: WORDS }, scope, stepOf(task, 0.9, 1));
  return phrasesAmong(text, stop, [...candidates.entries()], { together, alone });
}

/** Each candidate comes with its place in `together`. The counts are by period, and `alone` by word. */
export function phrasesAmong(
  text: Text,
  stop: StopWords,
  candidates: [number, number[]][],
  { together, alone }: { together: Counts[]; alone: Counts[] },
): FoundPhrase[] {
  const found = candidates.map(([target, ids]): FoundPhrase => {
    const tables = alone.map(({ uses, words }, period) => [
      together[period].uses[target],
      ...[uses[ids[0]], uses[ids.at(-1)!], words],
    ]);
    const whole = [0, 1, 2, 3].map((cell) => tables.reduce((sum, table) => sum + table[cell], 0));
    return {
      phrase: ids.map((id) => wordAt(text.corpus, id)).join(" "),
      uses: tables.map(([uses]) => uses),
      documents: together.map(({ units }) => units[target]),
      association: [...tables, whole].map(([both, a, b, all]) => logLikelihood(both, a, b, all)),
      logDice: logDice(whole[0], whole[1], whole[2]),
    };
  });
  return withoutFragments(found, stop)
    .filter((phrase) => phrase.logDice >= LEAST_LOG_DICE)
    .sort((a, b) => b.association.at(-1)! - a.association.at(-1)!);
}

/** Keeps "new south wales" and not "south wales", but "prime minister" and not "prime minister said". */
function withoutFragments(found: FoundPhrase[], stop: StopWords): FoundPhrase[] {
  const totals = new Map(
    found.map(({ phrase, uses }) => [phrase, uses.reduce((a, b) => a + b, 0)]),
  );
  const dropped = new Set<string>();
  for (const [phrase, uses] of totals) {
    const [first, middle, last] = phrase.split(" ");
    if (!last || stop.has(middle)) continue;
    const pairs = [`${first} ${middle}`, `${middle} ${last}`];
    const nested = pairs.filter((pair) => uses >= NESTED * (totals.get(pair) ?? Infinity));
    for (const fragment of nested.length > 0 ? nested : [phrase]) dropped.add(fragment);
  }
  return found.filter(({ phrase }) => !dropped.has(phrase));
}
