import { PAUSE_AFTER } from "../../corpus/text/contexts";
import { MARKS } from "../../corpus/words/layout";
import type { StopWords } from "../../corpus/words/stop-words";
import { type Sample, wordBeside } from "../contexts/sample";

const CLASSES = ["noun", "modifier", "verb"] as const;
export type WordClass = (typeof CLASSES)[number];

const [FUNCTION_WORD, DETERMINER, BEFORE_VERB] = [1, 2, 3];
const CUE_WORDS = 2000;
/** A side needs so many uses with a cue. Its class has this share of them, and that of the other's. */
const CLEAR = { cued: 10, cuedShare: 0.2, here: 0.6, there: 0.3 };

/** By language: words that stand before a noun or its modifier, then those that stand before a verb. */
const CUES: Record<string, [string, string]> = {
  eng: [
    "the a an his its our their my your these those every of in",
    "to i we he she they who will would shall should can could may might must cannot have has had been be",
  ],
  deu: ["ein eine einen einem einer eines des dem im am zum zur vom", "zu ich wir er man du"],
  nld: ["de een deze zijn haar onze hun van", "te ik wij we hij zij ze men"],
  swe: ["en ett denna detta hans hennes sin sitt min av", "att jag vi han hon man kan skall ska"],
  nob: ["en et denne dette hans hennes sin sitt min av", "å jeg vi han hun man kan skal vil"],
  dan: ["en et denne dette hans hendes sin sit min af", "at jeg vi han hun man kan skal vil"],
  fra: ["un une du des au aux ce cette ces son sa ses", "je tu il ils elle on ne se qui"],
  spa: ["el un una del al este esta su sus", "se no yo me te le"],
  ita: ["il un una del della al alla nel nella questo questa", "si non io mi ti"],
};

/** By word id. A language without a list has no cues, so nothing is said of its grammar. */
export function cuesOf(words: string[], stopWords: StopWords): Uint8Array {
  const [determiners, beforeVerbs] = (CUES[stopWords.language ?? ""] ?? ["", ""]).map(
    (list) => new Set(list.match(/\S+/g)),
  );
  return Uint8Array.from(words.slice(0, CUE_WORDS), (word) => {
    if (determiners.has(word)) return DETERMINER;
    return beforeVerbs.has(word) ? BEFORE_VERB : stopWords.has(word) ? FUNCTION_WORD : 0;
  });
}

/** The class that most uses have on each side, if the two clearly differ. */
export function classShift(
  sample: Sample,
  sides: number[][],
  cues: Uint8Array,
): [WordClass, WordClass] | undefined {
  const shares = sides.map((uses) => {
    const counts = [0, 0, 0];
    for (const use of uses) {
      const cue = sample.marks[use] & MARKS.pause ? 0 : cues[wordBeside(sample, use, -1)];
      const ends = sample.marks[use] & PAUSE_AFTER || cues[wordBeside(sample, use, 1)];
      if (cue === BEFORE_VERB) counts[2]++;
      else if (cue === DETERMINER) counts[ends ? 0 : 1]++;
    }
    const cued = counts[0] + counts[1] + counts[2];
    const enough = cued >= Math.max(CLEAR.cued, CLEAR.cuedShare * uses.length);
    return counts.map((count) => (enough ? count / cued : NaN));
  });
  const [first, second] = shares.map((own, side) =>
    own.findIndex((share, at) => share >= CLEAR.here && shares[1 - side][at] <= CLEAR.there),
  );
  if (first >= 0 && second >= 0) return [CLASSES[first], CLASSES[second]];
}
