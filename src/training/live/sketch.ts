import { seededRandom, shuffle } from "../../numeric/random";
import { fitPooled } from "../pooled-model";
import { widthCost } from "../fit-skip-gram";
import { Interrupted, type IterationEnd, type TrainingRun } from "../run";
import { cutEvenly, tokensIn } from "../text";

/** Of the run's work. */
const SHARE = 0.06;
const SLICES = 500;
/** What learns most about topics from little work. */
const SETTINGS = { dimensions: 48, window: 4, negatives: 5, subsampling: 2e-4 };
/** About the share of a text that such subsampling keeps. */
const KEPT = 0.5;

/**
 * Trains a rough model of all periods pooled, only to be looked at until a method that has no such
 * model has vectors to show. `work` is the whole run's. It ends early if `show` says so.
 */
export async function sketch(
  run: Omit<TrainingRun, "finish">,
  work: number,
  show: (step: IterationEnd) => Promise<"go" | "stop">,
): Promise<void> {
  const settings = { ...run.settings, ...SETTINGS };
  const wanted = (SHARE * work) / widthCost(settings) / KEPT / tokensIn(run.data.text);
  const passes = Math.ceil(wanted);
  const slices = shuffle(cutEvenly(run.data.text, SLICES), seededRandom(settings.seed));
  const text = slices.slice(0, Math.ceil((SLICES * wanted) / passes)).flat();
  if (text.length === 0) return;
  await fitPooled({
    ...run,
    settings: { ...settings, passes },
    data: { ...run.data, text },
    checkpoints: undefined,
    history: [],
    finish: show,
  }).catch((error: unknown) => {
    if (!(error instanceof Interrupted)) throw error;
  });
}
