export interface StopWords {
  /** ISO 639-3, such as `eng`. Absent if no list fits the corpus. */
  language?: string;
  has(word: string): boolean;
}

export const TELLING_WORDS = 100;
const LEAST_FIT = 0.3;
const WITHOUT_A_LIST = 50;

// The library's English list stops short: it has "he" but not "she", and no negation.
const MORE_ENGLISH = `above again against almost although always among amongst anything around
  away behind below beside besides beyond cannot does doing done down during either else even ever
  every everything few further having hers herself hence however its itself just least less let may
  mine myself neither no nobody none nor not nothing off often once one onto ought ours ourselves
  own per perhaps quite rather shall she so something soon thee theirs themselves therefore thine
  thou though throughout thus thy till toward towards unless until unto upon us when whenever whereas
  whereby wherein wherever whether whilst whom whose why will within without ye yet yours yourself
  yourselves hath doth aren't can't couldn't didn't doesn't don't hadn't hasn't haven't he'd he'll
  he's i'd i'll i'm i've isn't it's let's she'd she'll she's shouldn't that's there's they'd they'll
  they're they've wasn't we'd we'll we're we've weren't what's won't wouldn't you'd you'll you're
  you've`.split(/\s+/);

/**
 * The function words of the language that a vocabulary, most frequent first, is in.
 * Where no list fits, its commonest words stand in.
 */
export async function stopWordsFor(words: readonly string[]): Promise<StopWords> {
  const lists = Object.entries(await import("stopword")).filter(
    (entry): entry is [string, string[]] => /^[a-z]{3}$/.test(entry[0]) && Array.isArray(entry[1]),
  );
  const commonest = words.slice(0, TELLING_WORDS).map((word) => word.toLowerCase());
  const weigh = (counts: (word: string) => boolean): number =>
    commonest.reduce((sum, word, rank) => sum + (counts(word) ? 1 / (rank + 10) : 0), 0);
  const [best] = lists
    .map(([language, list]) => {
      const set = new Set(language === "eng" ? [...list, ...MORE_ENGLISH] : list);
      return { language, set, fit: weigh((word) => set.has(word)) / weigh(() => true) };
    })
    .sort((a, b) => b.fit - a.fit);
  const fits = best.fit >= LEAST_FIT;
  const set = fits ? best.set : new Set(commonest.slice(0, WITHOUT_A_LIST));
  return { language: fits ? best.language : undefined, has: (word) => set.has(word.toLowerCase()) };
}
