import { InputError } from "../../ports/input-error";
import { checkModelName } from "../model-names";
import type { OpenStudy } from "../open-study";

const EXAMPLES = 8;

export interface PeriodSummary {
  label: string;
  tokens: number;
  /** How many words have one. */
  vectors: number;
  /** How many words are stable between this period and the next. Absent for the last, and if training found none at all. */
  stable?: number;
  examples: string[];
}

/** The study's models, however they were made. */
export class ModelService {
  constructor(private readonly study: OpenStudy) {}

  async rename(model: string, typed: string): Promise<void> {
    const name = typed.trim();
    if (!name) throw new InputError("A model needs a name.");
    await this.study.update((manifest) => {
      const others = manifest.models.filter(({ id }) => id !== model);
      checkModelName(others, name);
      const models = manifest.models.map((each) => (each.id === model ? { ...each, name } : each));
      return { ...manifest, models };
    });
  }

  async periods(model: string): Promise<PeriodSummary[]> {
    const { periods, words: spellings } = await this.study.embedding(model);
    const isFlagged = periods.some(({ stable }) => stable.includes(1));
    return periods.map(({ label, tokens, words, stable }, index) => {
      const found = [...words].filter((_, row) => stable[row]);
      // From the whole range of frequencies, since the commonest are all function words.
      const step = Math.ceil(found.length / EXAMPLES);
      return {
        label,
        tokens,
        vectors: words.length,
        stable: isFlagged && index + 1 < periods.length ? found.length : undefined,
        examples: found.filter((_, rank) => rank % step === 0).map((word) => spellings[word]),
      };
    });
  }
}
