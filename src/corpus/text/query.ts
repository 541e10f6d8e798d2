import { InputError } from "../../ports/input-error";
import type { Task } from "../../ports/task";
import type { Corpus } from "../corpus";
import { queryWord, wordId, wordsOfText } from "../words/reading";
import { normalise, wildcard } from "../words/spelling";
import type { Nearness, Phrase, Target } from "./matcher";
import type { Uses } from "./uses";

/** As typed: `peace`, `civil war`, `nation*`, `oil, coal, gas`, or `security NEAR/3 social`. */
export interface Query {
  any: string[];
  near?: { any: string[]; within: number };
}

/** Named lists, which a query calls up as `@name`. */
export type Concepts = readonly { name: string; words: string[]; formerly?: string[] }[];

/** One of a query's alternatives, as a corpus reads it. */
export interface Item extends Target {
  /** As the corpus spells it. */
  label: string;
  kind: "word" | "phrase" | "pattern" | "number";
  /** Those of its words that the corpus lacks. */
  lacking: string[];
}

/** A query in a corpus's ids. */
export interface ResolvedQuery {
  /** The same for all spellings of one query, and itself a query that means the same. */
  label: string;
  items: Item[];
  target: Target;
  near: Nearness[];
  /** Stands for only some of the target's uses, such as those of one sense. `key` changes with them. */
  chosen?: { key: string; uses(task?: Task): Promise<Uses> };
}

/** The same for queries with the same uses in one corpus. */
export function keyOfQuery({ label, chosen }: ResolvedQuery): string {
  return chosen ? `${label} ${chosen.key}` : label;
}

/** Parts `climate#weather` into a query and the name of one of its senses. */
export function partSense(typed: string): [query: string, sense?: string] {
  const [, query = typed, sense] = /^([^#]*[^#\s])#(.*\S)\s*$/s.exec(typed) ?? [];
  return [query, sense];
}

export const NEAR_WORDS = 5;
const LIMITS = { near: 50, phrase: 30, letters: 20_000 };

export function conceptNamed(concepts: Concepts, name: string): Concepts[number] | undefined {
  return (
    concepts.find((concept) => concept.name === name) ??
    concepts.find(({ formerly }) => formerly?.includes(name))
  );
}

function alternatives(typed: string, concepts: Concepts): string[] {
  const whole = conceptNamed(concepts, typed.trim().slice(1));
  if (whole && typed.trim()[0] === "@") return whole.words;
  // Commas part a list, but not within quotation marks.
  const items = typed.match(/(?:["“][^"“”]*["”]|[^,;|，、])+/g) ?? [];
  return items.flatMap((written) => {
    const item = written.trim().replace(/\s+/g, " ");
    return (item[0] === "@" && conceptNamed(concepts, item.slice(1))?.words) || item || [];
  });
}

export function parseQuery(typed: string, concepts: Concepts = []): Query {
  if (typed.length > LIMITS.letters) throw new InputError("That is too long to search for.");
  if (partSense(typed)[1] !== undefined)
    throw new InputError("A sense can be followed only on a word's page.");
  const [first, within, second, ...more] = typed.split(/\sNEAR(?:\/(\d+))?\s/);
  if (more.length > 0) throw new InputError("A search can have only one NEAR.");
  const reach = Number(within ?? NEAR_WORDS);
  if (reach < 1 || reach > LIMITS.near)
    throw new InputError(`NEAR reaches from 1 to ${LIMITS.near} words.`);
  const any = alternatives(first, concepts);
  if (second === undefined) return { any };
  return { any, near: { any: alternatives(second, concepts), within: reach } };
}

type Vocabulary = Pick<Corpus, "words" | "choices">;

function patternItem(corpus: Vocabulary, typed: string): Item {
  const { words, choices } = corpus;
  const parts = typed.replace(/["“”]/g, "").trim().split(" ");
  if (!/[^*]/.test(parts[0]))
    throw new InputError("A pattern needs a letter in its first word, as in nation* or *ism.");
  const spelt = parts.map((part) =>
    part.includes("*") ? normalise(part, choices.keepCase) : queryWord(part, choices),
  );
  const slots = spelt.map((part) => {
    if (!/[^*]/.test(part)) return null;
    const fits = wildcard(part);
    const ids: number[] = [];
    words.forEach((word, id) => word && fits(word) && ids.push(id));
    return ids;
  });
  return {
    label: spelt.join(" "),
    kind: "pattern",
    lacking: spelt.filter((_, at) => slots[at]?.length === 0),
    words: slots.length === 1 ? slots[0]! : [],
    phrases: slots.length === 1 ? [] : [{ slots, pauses: [] }],
  };
}

function itemOf(corpus: Vocabulary, typed: string): Item {
  const none = { words: [], phrases: [], lacking: [] };
  if (wordId(corpus, typed) >= 0)
    return { ...none, label: typed, kind: "word", words: [wordId(corpus, typed)] };
  if (typed.split(" ").length > LIMITS.phrase)
    throw new InputError(`A phrase can have ${LIMITS.phrase} words at most.`);
  // The corpus keeps no numbers, and "article 5" must not pass for "article".
  if (/(^|\s)[^\p{L}\s]*\p{N}[^\p{L}\s]*(\s|$)/u.test(typed))
    return { ...none, label: typed, kind: "number" };
  if (typed.includes("*")) return patternItem(corpus, typed);

  const word = queryWord(typed, corpus.choices) || typed;
  const words = [wordId(corpus, word)].filter((id) => id >= 0);
  const read = wordsOfText(corpus, typed, []).filter((token) => token.word !== null);
  if (read.length < 2 || (words.length > 0 && !typed.includes(" ")))
    return { ...none, label: word, kind: "word", words, lacking: words.length > 0 ? [] : [word] };

  const pauses = read.map(({ pause }, at) => at > 0 && pause);
  const lacking = read.filter(({ id }) => id < 0).map((token) => token.word!);
  const phrase: Phrase = { slots: read.map(({ id }) => [id]), pauses };
  const label = read.map((token, at) => `${pauses[at] ? "," : ""} ${token.word}`).join("");
  return {
    label: pauses.includes(true) ? `"${label.trim()}"` : label.trim(),
    kind: "phrase",
    lacking,
    // Texts may come with their phrases joined already.
    words,
    phrases: lacking.length > 0 ? [] : [phrase],
  };
}

export function targetOf(items: Target[]): Target {
  return {
    words: [...new Set(items.flatMap(({ words }) => words))],
    phrases: items.flatMap(({ phrases }) => phrases),
  };
}

export function resolveQuery(corpus: Vocabulary, { any, near }: Query): ResolvedQuery {
  const read = (all: string[]): Item[] => {
    const items = all.map((typed) => itemOf(corpus, typed));
    return [...new Map(items.map((item) => [item.label, item])).values()];
  };
  const labelOf = (items: Item[]): string => items.map(({ label }) => label).join(", ");
  const items = read(any);
  const resolved = { label: labelOf(items), items, target: targetOf(items), near: [] };
  if (!near) return resolved;

  const others = read(near.any);
  const { within } = near;
  const number = others.find(({ kind }) => kind === "number");
  if (number) throw new InputError(uncounted(number.label));
  return {
    ...resolved,
    label: `${resolved.label} NEAR${within === NEAR_WORDS ? "" : `/${within}`} ${labelOf(others)}`,
    near: [{ target: targetOf(others), before: within, after: within }],
  };
}

export function uncounted(typed: string): string {
  return `Numbers are not counted, so “${typed}” cannot be looked for.`;
}
