import { BREAK, type TextSpan } from "../../corpus/corpus";
import { stringOf, utf8 } from "../../corpus/words/characters";
import { type Layout, LayoutWriter } from "../../corpus/words/layout";
import type { Entries } from "../../corpus/words/scanner";
import { type ReadingRules, WordReader } from "../../corpus/words/word-reader";

/** How many entries, stored and read together, may differ before the two agree again. */
const LONGEST_DIFFERENCE = 60;

/**
 * Finds where stored tokens stand in their text. Reading it again does not settle that: another
 * browser's dictionary, or an earlier idea of a word, may have cut it otherwise.
 */
export class LayoutFinder {
  private readonly reader: WordReader;
  /** By the corpus's id: the reader's, or -1 until it is needed. */
  private readonly ids: Int32Array;

  constructor(
    private readonly words: string[],
    rules: ReadingRules,
  ) {
    this.reader = new WordReader(rules);
    this.ids = new Int32Array(words.length).fill(-1);
  }

  layoutOf(block: Uint8Array, tokens: Uint32Array, spans: TextSpan[]): Layout {
    const writer = new LayoutWriter();
    let written = 0;
    for (const { start, end, from, to } of spans) {
      const text = block.subarray(from, to);
      writer.add(blank(tokens.subarray(written, start)), from);
      writer.add(this.align(text, tokens.subarray(start, end)), from);
      written = end;
    }
    return writer.take();
  }

  private align(text: Uint8Array, tokens: Uint32Array): Entries {
    const read = this.reader.read(text);
    const found = blank(tokens);
    const same = (stored: number, entry: number): boolean =>
      stored < found.count && entry < read.count
        ? tokens[stored] !== BREAK && this.idOf(tokens[stored]) === read.words[entry]
        : stored === found.count && entry === read.count;
    const take = (stored: number, entry: number): void => {
      found.starts[stored] = read.starts[entry];
      found.ends[stored] = read.ends[entry];
      found.traits[stored] = read.traits[entry];
    };
    const skipped = (stored: number, entry: number): [number, number] => {
      for (let both = 1; both <= LONGEST_DIFFERENCE; both++)
        for (let some = 0; some <= both; some++) {
          const [a, b] = [stored + some, entry + both - some];
          if (same(a, b) && (a === found.count || same(a + 1, b + 1))) return [some, both - some];
        }
      return [1, Math.min(1, read.count - entry)];
    };

    for (let stored = 0, entry = 0; stored < found.count;) {
      if (entry < read.count && (tokens[stored] === BREAK || same(stored, entry))) {
        take(stored++, entry++);
        continue;
      }
      // Where the two differ, a word is sought by its spelling, and else takes a read one's place.
      const [some, others] = skipped(stored, entry);
      let from = found.ends[stored - 1] ?? 0;
      const to = Math.max(from, read.starts[entry + others] ?? text.length);
      for (let step = 0; step < some; step++, stored++) {
        const [word, rest] = [this.words[tokens[stored]], stringOf(text, from, to)];
        const at = word ? rest.toLowerCase().indexOf(word.toLowerCase()) : -1;
        if (others > 0) take(stored, entry + Math.min(step, others - 1));
        else found.starts[stored] = found.ends[stored] = from;
        if (at < 0) continue;
        const start = from + utf8(rest.slice(0, at)).length;
        if (start !== found.starts[stored]) found.traits[stored] = 0;
        found.starts[stored] = start;
        found.ends[stored] = from = start + utf8(rest.slice(at, at + word.length)).length;
      }
      entry += others;
    }
    return found;
  }

  private idOf(token: number): number {
    if (this.ids[token] < 0) this.ids[token] = this.reader.lexicon.idOf(this.words[token]);
    return this.ids[token];
  }
}

function blank(words: Uint32Array): Entries {
  const count = words.length;
  const [starts, ends] = [new Int32Array(count), new Int32Array(count)];
  return { count, words, starts, ends, traits: new Uint8Array(count) };
}
