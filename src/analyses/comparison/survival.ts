import { sampleOf } from "../../corpus/text/order";
import type { Text } from "../../corpus/text/text";
import type { WordSpace } from "../../model/word-space";
import { seededRandom } from "../../numeric/random";
import type { OnProgress } from "../../ports/task";
import { type Refit, WINDOWS_TAKEN } from "../../training/refit";
import type { Settings } from "../../training/settings";
import { byUnit, resample, type UnitUses } from "./resampling";

export const RESAMPLES = 50;
const NEIGHBOURS = 10;
/** Of a frequent word, about this many uses a period are taken: more than training ever keeps. */
const MOST_USES = 3000;

export interface Survivor {
  word: string;
  /** The share of resamples that have it among the ten nearest. */
  share: number;
}

export interface PeriodSurvival {
  label: string;
  unit: UnitUses["unit"];
  /** How many units the uses were taken from. */
  sources: number;
  /** The model's own neighbours, nearest first. */
  neighbours: Survivor[];
  /** Words that the model does not list, and at least half of the resamples do. */
  newcomers: Survivor[];
}

export interface SurvivalTask {
  text: Text;
  space: WordSpace;
  settings: Settings;
  word: { spelling: string; id: number };
  refit(refit: Refit): Promise<Float32Array[]>;
}

async function survivalIn(period: number, task: SurvivalTask): Promise<PeriodSurvival> {
  const { text, space, settings, word } = task;
  const random = seededRandom(settings.seed, word.id, period);
  const all = await text.uses(
    { target: { words: [word.id], phrases: [] }, near: [] },
    { periods: [period] },
  );
  const uses = sampleOf(all, MOST_USES, () => 0);
  const contexts = await text.contexts(uses, WINDOWS_TAKEN * settings.window);
  const passages = byUnit(text, period, uses);
  // A resample without the word still counts: in it, no neighbour survives.
  const samples = Array.from({ length: RESAMPLES }, () => resample(passages, random))
    .filter(({ length }) => length > 0)
    .map((uses) => ({ period, uses, count: all.length }));
  const times = new Map<string, number>();
  for (const vector of await task.refit({ contexts, samples, word: word.id }))
    for (const found of space.nearest(
      vector,
      period,
      NEIGHBOURS,
      (other) => other !== word.spelling,
    ))
      times.set(found.word, (times.get(found.word) ?? 0) + 1);

  const survivor = (word: string): Survivor => ({
    word,
    share: (times.get(word) ?? 0) / RESAMPLES,
  });
  const own = space.neighbours(word.spelling, period, NEIGHBOURS).map((found) => found.word);
  return {
    label: space.periods[period].label,
    unit: passages.unit,
    sources: passages.holding.length,
    neighbours: own.map(survivor),
    newcomers: [...times.keys()]
      .filter((found) => !own.includes(found))
      .map(survivor)
      .filter(({ share }) => share >= 0.5)
      .sort((a, b) => b.share - a.share),
  };
}

/**
 * How often each neighbour survives a bootstrap of the documents (Antoniak and Mimno, 2018), in each
 * period where the word has a vector. Only its own vector is refitted: all others stay as they are.
 */
export async function neighbourSurvival(
  task: SurvivalTask,
  onProgress?: OnProgress,
): Promise<PeriodSurvival[]> {
  const { space, word } = task;
  const periods = [...space.periods.keys()].filter(
    (period) => space.row(word.spelling, period) >= 0,
  );
  const rows: PeriodSurvival[] = [];
  for (const period of periods) {
    onProgress?.({
      task: `Resampling ${space.periods[period].label}`,
      done: rows.length / periods.length,
    });
    rows.push(await survivalIn(period, task));
  }
  return rows;
}
