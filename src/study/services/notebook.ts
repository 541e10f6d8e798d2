import type { Note } from "../manifest";
import type { OpenStudy } from "../open-study";

/** What the user writes in a study. */
export class NotebookService {
  constructor(private readonly study: OpenStudy) {}

  rename(name: string): Promise<void> {
    return this.study.update((manifest) => ({ ...manifest, name }));
  }

  describeSource(provenance: string): Promise<void> {
    return this.study.update((manifest) => ({ ...manifest, provenance }));
  }

  /** A word with neither a star nor a text has no entry. */
  annotate(word: string, change: Partial<Omit<Note, "word">>): Promise<void> {
    return this.study.update((manifest) => {
      const known = manifest.notes.some((note) => note.word === word);
      const notes = (
        known ? manifest.notes : [...manifest.notes, { word, starred: false, text: "" }]
      )
        .map((note) => (note.word === word ? { ...note, ...change } : note))
        .filter(({ starred, text }) => starred || text.trim());
      return { ...manifest, notes };
    });
  }
}
