import { getRecord, type Store } from "../ports/store";
import type { Corpus } from "./corpus";

/** A corpus as it is stored. No word holds white space, and one string is far faster than a million. */
export interface CorpusIndex extends Omit<Corpus, "words"> {
  /** A word a line. */
  words: string;
}

/** The words are parted when first needed, which showing the periods and their sizes does not. */
export function openIndex(index: CorpusIndex): Corpus {
  let words: string[] | undefined;
  return {
    ...index,
    get words() {
      return (words ??= index.words.split("\n"));
    },
  };
}

export async function loadIndex(store: Store, key: string): Promise<Corpus> {
  return openIndex(await getRecord<CorpusIndex>(store, key));
}
