export const CATEGORIES = [
  "anger",
  "anticipation",
  "disgust",
  "fear",
  "joy",
  "sadness",
  "surprise",
  "trust",
  "positive",
  "negative",
] as const;

/** Words or phrases, each with a bit for every category that it belongs to. */
export type Lexicon = [word: string, tags: number][];

export function hasTag(tags: number, category: number): boolean {
  return (tags & (1 << category)) !== 0;
}

/** Gathers a word's categories, however many entries they are spread over. */
export function lexiconOf(entries: Iterable<[word: string, category: number]>): Lexicon {
  const tags = new Map<string, number>();
  for (const [word, category] of entries) tags.set(word, (tags.get(word) ?? 0) | (1 << category));
  return [...tags];
}

export const ENGLISH_NAME = "English words derived from WordNet";

/** Made by scripts/generators/lexicon.js. */
export async function englishLexicon(): Promise<{ lexicon: Lexicon; licence: string }> {
  const { words, licence } = (await import("./generated/english.json")).default;
  const entries = CATEGORIES.flatMap((name, category) =>
    words[name].map((word): [string, number] => [word, category]),
  );
  return { lexicon: lexiconOf(entries), licence };
}
