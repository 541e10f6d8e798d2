import { type Kind, prefixOf } from "../../ports/keys";
import type { Note } from "../manifest";
import { describeMethods, type Methods } from "../methods-paragraph";
import type { OpenStudy } from "../open-study";

/** What the user writes in a study, and what it writes for their article. */
export class NotebookService {
  constructor(private readonly study: OpenStudy) {}

  rename(name: string): Promise<void> {
    return this.study.update((manifest) => ({ ...manifest, name }));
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

  async methods(id: string): Promise<Methods> {
    const { study } = this;
    const model = study.model(id);
    const corpus = model.training && (await study.corpus(model.training.corpus));
    const has = async (kind: Kind, owner = ""): Promise<boolean> =>
      (await study.store.list(prefixOf(kind, owner))).length > 0;
    return describeMethods({
      name: study.manifest.name,
      model,
      choices: corpus?.choices,
      analyses: { changes: await has("changes", id), epochs: await has("epochs", corpus?.id) },
    });
  }
}
