import { BREAK, type Corpus } from "../../../corpus/corpus";
import { Matcher } from "../../../corpus/text/matcher";
import type { ResolvedQuery } from "../../../corpus/text/query";
import { MARKS } from "../../../corpus/words/layout";
import { wordsOfText } from "../../../corpus/words/reading";
import { isWithin, spanLabel, type YearSpan } from "../../../corpus/years";
import { SEED } from "../analysis";
import { someOf } from "../caveats";
import { type Blueprint, blueprintOf, FEWEST_SHARED, sharesOf } from "./blueprints";
import { type Accuracy, assign, type Assignment, crossValidate } from "./characterisation";
import { addUses, type EmotionCounts, emotionTerms, nearAny, noUses } from "./count-emotions";

/** The emotions of a timeline. */
export interface Portrait {
  byDate: Blueprint[];
  byEpoch: Blueprint[];
  accuracy: Accuracy | null;
  /** What was not counted, and what has no shares. */
  notices: string[];
}

export function portraitOf(counts: EmotionCounts, epochs: YearSpan[]): Portrait {
  const shown = counts.dates.filter((date) => epochs.some((epoch) => isWithin(date, epoch)));
  const [byDate, byEpoch] = [shown, epochs].map((spans) =>
    spans.map((span) => blueprintOf(counts, span)),
  );
  const [thinDates, thinEpochs] = [byDate, byEpoch].map((all) =>
    all.filter(({ shares }) => !shares).map(spanLabel),
  );
  const { absent = [] } = counts;
  const notices = [
    absent.length > 0 && `Never used, and so left out (${absent.length}): ${someOf(absent)}`,
    thinDates.length > 0 &&
      `Shares are given only from ${FEWEST_SHARED} uses of emotion words, which ${thinDates.length} of the ${byDate.length} dates lack${thinEpochs.length > 0 ? `, as do these epochs: ${someOf(thinEpochs)}` : "."}`,
  ].filter((notice) => notice !== false);
  return { byDate, byEpoch, accuracy: crossValidate(counts, epochs, SEED), notices };
}

export interface Placement extends Assignment {
  /** How many emotion words it rests on. */
  words: number;
}

/** The epoch whose blueprint a text's emotion words fit best. Null if it has none. */
export function placeSample(
  text: string,
  { corpus, counts, near }: { corpus: Corpus; counts: EmotionCounts; near?: ResolvedQuery[] },
  epochs: YearSpan[],
): Placement | null {
  const read = wordsOfText(corpus, text);
  const tokens = Uint32Array.from(read, ({ word, id }) =>
    word === null ? BREAK : id >= 0 ? id : corpus.counts.length,
  );
  const codes = Uint16Array.from(read, ({ pause }) => (pause ? MARKS.pause : 0));
  const targets = emotionTerms(
    corpus,
    counts.words.map((word, index) => [word, counts.tags[index]]),
  );
  const uses = noUses();
  let words = 0;
  new Matcher({ targets, near: nearAny(near) }).match(tokens, codes, 0, tokens.length, (entry) => {
    words++;
    addUses(uses, targets[entry].tags, 1);
  });
  const shares = sharesOf(uses);
  const blueprints = epochs.map((epoch) => blueprintOf(counts, epoch).shares);
  return shares && { words, ...assign(shares, blueprints) };
}
