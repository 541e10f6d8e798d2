import { mean } from "simple-statistics";
import type { Corpus } from "../../corpus/corpus";
import type { ResolvedQuery } from "../../corpus/text/query";
import type { StopWords } from "../../corpus/words/stop-words";
import { qValues } from "../../numeric/statistics/false-discovery";
import type { Distance } from "../contexts/point-sets";
import type { Frequencies } from "../contexts/sample";
import { totalUses } from "./census";
import type { Cell, Comparison } from "./comparison";
import type { Design } from "./design";
import type { WordClass } from "./grammar";
import { type Bar, barFor, type Finding, type Kind, kindOf } from "./kinds";
import { type Note, noteFinder, spreadNotes } from "./notes";
import { type Peers, peersOf, type Usual, usualFor } from "./peers";
import { scoreOf, type Standing } from "./score";
import type { Shift, Sided, WordTest } from "./word-test";

const PHRASES = 3;
export const ELLIPSIS = "…";

export interface ListedPhrase {
  /** With the word itself, and `*` for any word. Joined by spaces, they are a query. */
  words: string[];
  shares: Sided;
}

export interface WordChange
  extends Omit<Frequencies, "id">, Distance, Pick<Shift, "timing" | "direction"> {
  word: string;
  p: number;
  q: number;
  /** The default order. */
  score: number;
  finding: Finding;
  notes: Note[];
  /** These are absent from the results of version 1, which a shared copy may still hold. */
  kind?: Kind;
  usual?: Usual;
  setAside?: Shift["setAside"];
  phrases?: ListedPhrase[];
  classes?: [WordClass, WordClass];
}

/** The result of one comparison. It holds no text, so it goes into shared copies. */
export interface ChangeTable {
  /** Absent from the results of version 1. */
  comparison?: Comparison;
  cells: Cell[];
  documentsKnown: boolean;
  /** Every testable word, strongest first. */
  words: WordChange[];
  /** Absent from the results of version 1. */
  scale?: Bar & { peers: Peers };
}

function changeOf(
  word: string,
  standing: Standing,
  bar: Bar,
  { words }: Pick<Corpus, "words">,
): WordChange {
  const { test, q, notes, usual } = standing;
  const { kind, finding, shift } = kindOf(standing, bar);
  const { size, atLeast, atMost, timing, direction, setAside } = shift;
  const spelt = (ids: number[]): string[] => ids.map((id) => words[id] ?? "*");
  const phrases = shift.phrases
    .toSorted((a, b) => Math.abs(b.shares[1] - b.shares[0]) - Math.abs(a.shares[1] - a.shares[0]))
    .slice(0, PHRASES)
    .map(({ before, after, shares }) => ({
      words: [...spelt(before), word, ...spelt(after)],
      shares,
    }));
  return {
    ...{ word, uses: test.uses, units: test.units, p: test.p, q, score: scoreOf(standing) },
    ...{ kind, finding, notes, size, atLeast, atMost, usual, timing, direction, setAside, phrases },
    classes: shift === test.free && finding !== "none" ? test.free.classes : undefined,
  };
}

/** `registers` is by word id. */
export function tabulate(
  tests: WordTest[],
  design: Design,
  corpus: Corpus,
  { stopWords, registers }: { stopWords: StopWords; registers: ArrayLike<number> },
): ChangeTable {
  const qs = qValues(tests.map(({ p }) => p));
  const peers = peersOf(
    tests.flatMap((test) => (test.free ? { uses: totalUses(test), size: test.free.size } : [])),
  );
  const [notesOf, spreadOf] = [noteFinder(tests, corpus, stopWords), spreadNotes(design)];
  const standings = tests.map((test, at): Standing => ({
    test,
    q: qs[at],
    notes: [...notesOf(test), ...spreadOf(test)],
    register: registers[test.id] ?? 0,
    usual: usualFor(peers, totalUses(test)),
  }));
  const bar = barFor(standings);
  const words = standings
    .map((standing) => changeOf(corpus.words[standing.test.id], standing, bar, corpus))
    .sort((a, b) => b.score - a.score || a.p - b.p);
  const { cells, documentsKnown } = design;
  return { cells, documentsKnown, words, scale: { ...bar, peers } };
}

/** Judges a query that is no row of the table, or a word within a scope, as if it were a row. */
export function judgeAmong(
  { words, scale }: ChangeTable,
  { label, items, near, target }: ResolvedQuery,
  test: WordTest,
  { design, corpus, registers }: { design: Design; corpus: Corpus; registers: ArrayLike<number> },
): WordChange {
  const ids = [
    ...target.words,
    ...target.phrases.flatMap(({ slots }) => slots.flatMap((ids) => ids ?? [])),
  ];
  const register = mean(ids.map((id) => registers[id] ?? 0));
  const q = qValues([test.p, ...words.map(({ p }) => p)])[0];
  const usual = usualFor(scale!.peers, totalUses(test));
  const own = words.find(({ word }) => word === label)?.notes.filter((note) => note !== "narrow");
  const notes = [...(own ?? []), ...spreadNotes(design)(test)];
  const standing = { test, q, notes, register, usual };
  // A phrase around a list cannot be written as one query.
  const core = items.length === 1 && near.length === 0 ? label : ELLIPSIS;
  return { ...changeOf(core, standing, scale!, corpus), word: label };
}

/** For a copy of the study that withholds some words. None of them may be left anywhere in it. */
export function withoutWords(
  table: ChangeTable,
  isWithheld: (word: string) => boolean,
): ChangeTable {
  const words = table.words
    .filter(({ word }) => !isWithheld(word))
    .map((change) => {
      const phrases = change.phrases?.filter(
        ({ words }) => !words.some((word) => word !== "*" && isWithheld(word)),
      );
      return phrases ? { ...change, phrases } : change;
    });
  return { ...table, words };
}
