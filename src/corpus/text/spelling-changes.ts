import { FirstByHash } from "../../numeric/dictionary";
import { hash } from "../../numeric/random";
import { release } from "../../ports/release";
import type { Task } from "../../ports/task";
import { firstWords } from "../words/word-ids";
import { contextLikeness } from "./spelling-contexts";
import type { Text } from "./text";

export interface Respelling {
  from: string;
  to: string;
  /** The first period in which the new spelling is the commoner. */
  period: string;
  /** Of both spellings. */
  uses: number;
}

/** Words whose spelling changed in the same way, commonest first. */
export interface SpellingChange {
  /** The letters that changed, with as much of their surroundings as all the words share. */
  from: string;
  to: string;
  words: Respelling[];
}

const CANDIDATES = 40_000;
const LEAST_USES = 8;
const MOST_PAIRS = 3000;
/** How alike the words beside two spellings must be. */
const LIKENESS = 0.2;
/** A change is a rule if it holds for so many pairs, and for this share of those that differ alike. */
const RULE = { pairs: 6, share: 0.25 };
/** Letters that spellings often exchange. A pair that follows no rule may differ only in these. */
const SOUNDS: [RegExp, string][] = [
  [/[\p{M}'-]/gu, ""],
  [/ph|\B[vw]/g, "f"],
  [/[cq]/g, "k"],
  [/z/g, "s"],
  [/d(?=t)|(?<=[fgrt]|^k)h/g, ""],
  [/[jy]/g, "i"],
  [/our/g, "or"],
  [/([^aeiou])\1/gu, "$1"],
];

function soundOf(word: string): string {
  return SOUNDS.reduce(
    (sound, [letters, same]) => sound.replace(letters, same),
    word.normalize("NFD"),
  );
}

interface Pair extends Respelling {
  ids: [from: number, to: number];
}

/** 53 bits for a word with a blank in place of some of its letters. */
function hashOfStem(word: string, from: number, to: number): number {
  let [low, high] = [from, ~from];
  for (let at = 0; at < word.length; at++) {
    if (at >= from && at < to) continue;
    low = hash(low + word.charCodeAt(at) * 0x10000) | 0;
    high = Math.imul(high ^ word.charCodeAt(at), 0x01000193);
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}

/** Pairs of ids whose words differ by a letter, or by one letter for two, as "ph" and "f" do. */
function* similarWords(words: string[], ids: number[]): Generator<[number, number]> {
  const most = ids.reduce((sum, id) => sum + words[id].length * 3, 0);
  const byStem = new FirstByHash(most);
  // By stem, in the order met: its word, and the next that is the same.
  const [owners, next] = [new Int32Array(most), new Int32Array(most)];
  let stems = 0;
  for (const id of ids) {
    const word = words[id];
    const seen = new Set<number>();
    for (let at = 0; at <= word.length; at++)
      for (let cut = 0; cut <= Math.min(word.length > 4 ? 2 : 1, word.length - at); cut++) {
        let same = byStem.firstOf(hashOfStem(word, at, at + cut), stems);
        for (; same < stems; same = next[same] ||= stems) seen.add(owners[same]);
        owners[stems++] = id;
      }
    for (const other of seen) if (other !== id) yield [other, id];
  }
  release(byStem.slots, owners, next);
}

/** The period from which `to` takes the place of `from`, if it does: together they stay as common. */
function takeover(
  counts: Uint32Array[],
  sizes: number[],
  from: number,
  to: number,
): number | undefined {
  let allOld = 0;
  let allNew = 0;
  let allSize = 0;
  for (let period = 0; period < counts.length; period++) {
    allOld += counts[period][from];
    allNew += counts[period][to];
    allSize += sizes[period];
  }
  let [old, recent, size] = [0, 0, 0];
  let best: { cut: number; swing: number } | undefined;
  for (let cut = 1; cut < counts.length; cut++) {
    old += counts[cut - 1][from];
    recent += counts[cut - 1][to];
    size += sizes[cut - 1];
    const [before, after] = [old + recent, allOld + allNew - old - recent];
    if (Math.min(before, after) < LEAST_USES) continue;
    const swing = (allNew - recent) / after - recent / before;
    const scale = size / (allSize - size);
    const growth = (after / before) * scale;
    const fades = (allOld - old) * scale < old / 3 && recent < ((allNew - recent) * scale) / 3;
    if (fades && swing > (best?.swing ?? 0.6) && growth > 1 / 3 && growth < 3)
      best = { cut, swing };
  }
  return best?.cut;
}

/** What stands before the letters that differ, those letters in each word, and what stands after. */
function difference({
  from,
  to,
}: Pick<Respelling, "from" | "to">): [before: string, from: string, to: string, after: string] {
  const most = Math.min(from.length, to.length);
  let start = 0;
  while (start < most && from[start] === to[start]) start++;
  let end = 0;
  while (end < most - start && from.at(-1 - end) === to.at(-1 - end)) end++;
  const middle = (word: string): string => word.slice(start, word.length - end);
  return [from.slice(0, start), middle(from), middle(to), from.slice(from.length - end)];
}

/** The rules that a pair might follow: anywhere, before the next letter, or after the last. */
function rulesOf(pair: Pick<Respelling, "from" | "to">): string[] {
  const [before, from, to, after] = difference(pair);
  return [
    `${from}>${to}`,
    `${from}>${to} _${after.slice(0, 1)}`,
    `${from}>${to} ${before.slice(-1)}_`,
  ];
}

function changeOf(pairs: Pair[]): SpellingChange {
  const differences = pairs.map(difference);
  const [, from, to] = differences[0];
  const shared = (letters: string[]): string =>
    letters.find(
      (letter) => letters.filter((other) => other === letter).length >= letters.length * 0.8,
    ) ?? "";
  const before = shared(differences.map(([start]) => start.slice(-1)));
  const after = shared(differences.map(([, , , end]) => end.slice(0, 1)));
  const words = pairs.map(({ from, to, period, uses }) => ({ from, to, period, uses }));
  if (pairs.length === 1) return { from: words[0].from, to: words[0].to, words };
  return { from: before + from + after, to: before + to + after, words };
}

function increase(counts: Map<string, number>, key: string): void {
  counts.set(key, (counts.get(key) ?? 0) + 1);
}

/** Finds pairs of nearly equal words, of which one takes the other's place among the same neighbours. */
export async function suggestSpellings(text: Text, task?: Task): Promise<SpellingChange[]> {
  const { counts: totals, capitalised } = text.corpus;
  const words = firstWords(text.corpus, CANDIDATES);
  const { periods } = text;
  if (periods.length < 2) return [];
  const counts = (await text.countByPeriod({ of: words.length }, {}, task)).map(({ uses }) => uses);
  const sizes = periods.map(({ tokens }) => tokens);
  const ids = [...counts[0].keys()].filter(
    (id) =>
      totals[id] >= LEAST_USES / 2 &&
      capitalised[id] < 0.5 &&
      /^[\p{L}\p{M}'-]{2,30}$/u.test(words[id]),
  );

  const differing = new Map<string, number>();
  const found: Pair[] = [];
  for (const [a, b] of similarWords(words, ids))
    for (const [from, to] of [
      [a, b],
      [b, a],
    ]) {
      if (Math.min(totals[from], totals[to]) >= LEAST_USES)
        for (const rule of rulesOf({ from: words[from], to: words[to] })) increase(differing, rule);
      const cut = takeover(counts, sizes, from, to);
      if (cut === undefined) continue;
      const uses = totals[from] + totals[to];
      found.push({
        ids: [from, to],
        from: words[from],
        to: words[to],
        period: periods[cut].label,
        uses,
      });
    }
  const commonest = found.sort((a, b) => b.uses - a.uses).slice(0, MOST_PAIRS);
  const following = new Map<string, number>();
  for (const rule of commonest.flatMap(rulesOf)) increase(following, rule);
  const isRule = (rule: string): boolean =>
    following.get(rule)! >= Math.max(RULE.pairs, RULE.share * (differing.get(rule) ?? 0));
  const keyOf = (pair: Pair): string | false =>
    rulesOf(pair).find(isRule) ?? (soundOf(pair.from) === soundOf(pair.to) && pair.from);
  // Contexts are costly, so only those are read that could decide something.
  const respelt = new Set(commonest.filter(keyOf).map(({ from }) => from));
  const pairs = commonest.filter(({ from }) => respelt.has(from));
  const likeness = await contextLikeness(
    text,
    pairs.map(({ ids }) => ids),
    task,
  );

  // A word has one successor: the likest.
  const likest = new Map<string, number>();
  pairs.forEach(({ from }, index) =>
    likest.set(from, Math.max(likest.get(from) ?? 0, likeness[index])),
  );
  const groups = new Map<string, Pair[]>();
  pairs.forEach((pair, index) => {
    const key = keyOf(pair);
    if (!key || likeness[index] < Math.max(LIKENESS, likest.get(pair.from)!)) return;
    groups.set(key, [...(groups.get(key) ?? []), pair]);
  });
  const usesOf = ({ words }: SpellingChange): number =>
    words.reduce((sum, { uses }) => sum + uses, 0);
  return [...groups.values()]
    .map(changeOf)
    .sort((a, b) => b.words.length - a.words.length || usesOf(b) - usesOf(a));
}
