import { firstIndex } from "../../numeric/indices";
import type { ReadingChoices } from "../choices";
import { BREAK } from "../corpus";
import { PAUSE, STOP } from "./assembly/codes";
import { stringOf, utf8 } from "./characters";
import { findLabels, type Label } from "./labels";

import { Lexicon } from "./lexicon";
import { type Entries, scan } from "./scanner";

/** Everything that decides which words a text holds. */
export interface ReadingRules {
  choices: ReadingChoices;
  /** The speaker labels and stage directions to leave out. */
  labels: string[];
}

interface Phrase {
  parts: number[];
  word: number;
}

/** Whether these words stand here, with no punctuation between them. */
function holds(entries: Entries, parts: number[], at: number): boolean {
  return parts.every(
    (word, index) =>
      entries.words[at + index] === word && (index === 0 || !(entries.traits[at + index] & PAUSE)),
  );
}

/** Reads texts as words, which it numbers as it meets them. */
export class WordReader {
  readonly lexicon: Lexicon;
  private readonly labels: Set<string>;
  /** By first word, longest first. */
  private readonly phrases = new Map<number, Phrase[]>();

  constructor(private readonly rules: ReadingRules) {
    const lexicon = (this.lexicon = new Lexicon(rules.choices));
    this.labels = new Set(rules.labels);
    const phrases = rules.choices.phrases.map((phrase) => [
      ...scan(utf8(phrase)).read(lexicon, false).words,
    ]);
    const spell = this.speller();
    for (const parts of phrases.sort((a, b) => b.length - a.length)) {
      if (parts.length < 2 || parts.includes(BREAK)) continue;
      const word = lexicon.idOf(lexicon.merged(parts.map(spell).join("_")));
      this.phrases.set(parts[0], [...(this.phrases.get(parts[0]) ?? []), { parts, word }]);
    }
  }

  /** What it gives is good until the thread scans another text. */
  read(text: Uint8Array): Entries {
    const scanner = scan(text);
    const entries = scanner.read(this.lexicon, this.rules.choices.lemmas);
    if (this.labels.size > 0)
      for (const label of findLabels(text, scanner.marks())) this.dropLabel(entries, label);
    return this.phrases.size > 0 ? this.joinPhrases(entries) : entries;
  }

  speller(): (word: number) => string {
    return (word) => {
      const { bytes, offsets } = this.lexicon.words.packed();
      return stringOf(bytes, offsets[word], offsets[word + 1]);
    };
  }

  private dropLabel({ count, words, starts, traits }: Entries, label: Label): void {
    let { start, text: written } = label;
    // In running text, words in capitals may stand before the label: "in the USA PM: Well".
    while (!label.typical && !this.labels.has(written) && written.includes(" ")) {
      written = written.slice(written.indexOf(" ") + 1);
      start = label.end - utf8(written).length;
    }
    if (!this.labels.has(written) || (!label.typical && /\p{Ll}{2}/u.test(written))) return;
    let low = firstIndex(count, (at) => starts[at] >= start);
    for (; low < count && starts[low] < label.end; low++) words[low] = BREAK;
    if (low < count) traits[low] |= STOP | PAUSE;
  }

  private joinPhrases(entries: Entries): Entries {
    const { words, starts, ends, traits } = entries;
    let count = 0;
    for (let at = 0; at < entries.count; count++) {
      const phrase = this.phrases.get(words[at])?.find(({ parts }) => holds(entries, parts, at));
      const length = phrase?.parts.length ?? 1;
      words[count] = phrase?.word ?? words[at];
      traits[count] = traits[at];
      starts[count] = starts[at];
      ends[count] = ends[at + length - 1];
      at += length;
    }
    return {
      count,
      words: words.subarray(0, count),
      starts: starts.subarray(0, count),
      ends: ends.subarray(0, count),
      traits: traits.subarray(0, count),
    };
  }
}
