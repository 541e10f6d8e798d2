import { DEFAULT_CHOICES, type ReadingChoices } from "../choices";
import { BREAK, type Corpus } from "../corpus";
import { storable } from "../read/sources/decode";
import { PAUSE } from "./assembly/codes";
import { sourceText, utf8 } from "./characters";
import { believedLabels, countLabels, labelsToDrop } from "./labels";

import { scan } from "./scanner";
import { filterSentences } from "./sentence-filter";
import { LINE_BREAK, merger, normalise } from "./spelling";
import { wordId } from "./word-ids";
import { type ReadingRules, WordReader } from "./word-reader";

export { wordId };

/** One token of a text. */
export interface ReadWord {
  /** As the text spells it. */
  spelling: string;
  /** As the corpus would. Null where it is left out, as a speaker label is: no context crosses it. */
  word: string | null;
  /** What stands between it and the token before. */
  before: string;
  /** Whether that is punctuation, which ends a phrase. */
  pause: boolean;
}

/** A stored or `storable` text, token by token. Given `isKnown`, its sentences are filtered. */
export function readWords(
  text: Uint8Array,
  rules: ReadingRules,
  isKnown?: (word: string) => boolean,
): ReadWord[] {
  const reader = new WordReader(rules);
  const entries = reader.read(text);
  const spell = reader.speller();
  if (isKnown) filterSentences(entries, (word) => isKnown(spell(word)));
  const { starts, ends } = entries;
  return Array.from(entries.words, (entry, at) => ({
    spelling: sourceText(text, starts[at], ends[at]),
    word: entry === BREAK ? null : spell(entry).replaceAll(LINE_BREAK, ""),
    before: sourceText(text, ends[at - 1] ?? 0, starts[at]),
    pause: (entries.traits[at] & PAUSE) !== 0,
  }));
}

/** A pasted text, read as the corpus was, less its labels. `id` is -1 for an unknown word. */
export function wordsOfText(
  corpus: Pick<Corpus, "words" | "choices">,
  text: string,
  labels?: string[],
): (ReadWord & { id: number })[] {
  const { choices } = corpus;
  const bytes = utf8(storable(text));
  labels ??= labelsToDrop(believedLabels(countLabels(bytes, scan(bytes).marks())), choices);
  return readWords(bytes, { choices, labels }).map((read) => ({
    ...read,
    id: read.word === null ? -1 : wordId(corpus, read.word),
  }));
}

/**
 * The word that a typed one stands for, whether or not the corpus has it: "Qvinna " may give "kvinna",
 * and "social security" gives "social_security". Without choices, those of a new study apply.
 */
export function queryWord(typed: string, choices: ReadingChoices = DEFAULT_CHOICES): string {
  const bare = typed
    .replace(/^[^\p{L}\p{N}]+/u, "")
    .replace(/(?<=[\p{L}\p{M}\p{N}])[^\p{L}\p{M}\p{N}]+$/u, "");
  const parts = bare.split(/\s+/);
  const read = readWords(utf8(storable(bare)), { choices, labels: [] });
  if (read.length === 1 && read[0].spelling === bare && read[0].word) return read[0].word;
  // What a segmenter would part may be one word in a corpus that came with spaces.
  const respell = merger(choices.merges, choices.keepCase);
  return respell(parts.map((part) => normalise(part, choices.keepCase)).join("_"));
}
