import { firstIndex } from "../../numeric/indices";
import type { Corpus } from "../corpus";
import { grown } from "./interner";

/** A few words, or common ones, are sooner found by searching. Making the table costs about so many whole searches. */
const [SEARCHES, LINE_SEARCHES] = [8, 24];

/** A table of ids by hash: a tenth of a Map's memory, and without its limit of 16 million. Or the words searched so far. */
const tables = new WeakMap<string[], Int32Array | number>();

/** The slot that holds the word's id plus one, or else the empty one where it would go. */
function slotOf(slots: Int32Array, words: string[], word: string): number {
  let hash = 0x811c9dc5 | 0;
  for (let at = 0; at < word.length; at++) hash = Math.imul(hash ^ word.charCodeAt(at), 0x01000193);
  let slot = (hash ^ (hash >>> 15)) & (slots.length - 1);
  while (slots[slot] !== 0 && words[slots[slot] - 1] !== word)
    slot = (slot + 1) & (slots.length - 1);
  return slot;
}

function tableOf(words: string[]): Int32Array {
  const slots = new Int32Array(2 ** Math.ceil(Math.log2(words.length * 2 + 1)));
  for (let id = 0; id < words.length; id++) slots[slotOf(slots, words, words[id])] ||= id + 1;
  return slots;
}

type Words = Pick<Corpus, "words">;

const COMMONEST = 1 << 16;

/** Words that are still one string. Ten million strings would take half a gigabyte. */
class Lines {
  private first?: string[];
  /** Where each word starts, as far as has been needed. */
  private starts = new Uint32Array(1);
  private known = 1;
  searches = 0;

  constructor(private readonly lines: string) {}

  get commonest(): string[] {
    return (this.first ??= this.lines.split("\n", COMMONEST));
  }

  at(id: number): string | undefined {
    if (id < COMMONEST) return this.commonest[id];
    while (this.known < id + 2) if (!this.step()) return;
    return this.lines.slice(this.starts[id], this.starts[id + 1] - 1);
  }

  /** Of a word that is not the first. */
  search(word: string): number {
    const { lines } = this;
    if (this.commonest.length < COMMONEST || word.includes("\n")) return -1;
    this.searches++;
    const isLast = lines.endsWith(`\n${word}`);
    const start = lines.indexOf(`\n${word}\n`) + 1 || (isLast ? lines.length - word.length : 0);
    if (start === 0) return -1;
    while (this.starts[this.known - 1] < start) this.step();
    return firstIndex(this.known, (id) => this.starts[id] >= start);
  }

  private step(): boolean {
    const { lines } = this;
    const last = this.starts[this.known - 1];
    if (last > lines.length) return false;
    this.starts = grown(this.starts, this.known + 1);
    this.starts[this.known++] = lines.indexOf("\n", last) + 1 || lines.length + 1;
    return true;
  }
}

const unsplit = new WeakMap<Words, Lines>();

/** Gives an object its `words`, from a word a line. Most questions need only a few, so the rest wait. */
export function withWords<T extends object>(owner: T, lines: string): Omit<T, "words"> & Words {
  let words: string[] | undefined;
  const result = {
    ...owner,
    get words(): string[] {
      unsplit.delete(result);
      return (words ??= lines.split("\n"));
    },
  };
  unsplit.set(result, new Lines(lines));
  return result;
}

export function wordAt(among: Words, id: number): string {
  const lines = unsplit.get(among);
  return lines ? lines.at(id)! : among.words[id];
}

/** The first so many, or all if there are fewer. */
export function firstWords(among: Words & Pick<Corpus, "counts">, count: number): string[] {
  return Array.from({ length: Math.min(count, among.counts.length) }, (_, id) => wordAt(among, id));
}

/** A word's place among some words, or -1. */
export function wordId(among: Words, word: string): number {
  const lines = unsplit.get(among);
  const id = lines ? placeIn(lines.commonest, word) : -1;
  if (id >= 0) return id;
  return lines && lines.searches < LINE_SEARCHES ? lines.search(word) : placeIn(among.words, word);
}

function placeIn(words: string[], word: string): number {
  let table = tables.get(words) ?? 0;
  if (typeof table === "number") {
    if (table < SEARCHES * words.length) {
      const id = words.indexOf(word);
      tables.set(words, table + (id < 0 ? words.length : id + 1));
      return id;
    }
    tables.set(words, (table = tableOf(words)));
  }
  return table[slotOf(table, words, word)] - 1;
}
