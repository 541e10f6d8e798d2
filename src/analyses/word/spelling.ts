import { distance } from "fastest-levenshtein";
import { Shortlist } from "../../numeric/shortlist";

const OFFERED = 8;

/** Without case or accents, and with a phrase's words joined one way. */
function fold(text: string): string {
  return text
    .trim()
    .normalize("NFKD")
    .toLowerCase()
    .replace(/\p{M}/gu, "")
    .replace(/[\s_]+/g, " ")
    .replace(/’/g, "'");
}

/** Finds words in a vocabulary, most frequent first, from what people type. */
export class Speller {
  private readonly folded: string[];

  constructor(private readonly words: readonly string[]) {
    this.folded = words.map(fold);
  }

  /** The commonest words that begin so, after any that are spelt just so. */
  complete(typed: string): string[] {
    const start = fold(typed);
    const best = new Shortlist<string>(OFFERED);
    this.folded.forEach((word, index) => {
      if (word.startsWith(start)) best.add(this.words[index], word === start ? 1 : 0);
    });
    return best.items;
  }

  /** The closest spellings, and of equally close ones the commonest. */
  near(typed: string): string[] {
    const target = fold(typed);
    const reach = target.length <= 4 ? 1 : target.length <= 9 ? 2 : 3;
    const best = new Shortlist<string>(OFFERED);
    this.folded.forEach((word, index) => {
      if (Math.abs(word.length - target.length) > reach) return;
      const edits = distance(word, target);
      if (edits <= reach) best.add(this.words[index], -edits);
    });
    return best.items;
  }
}
