import { seededRandom } from "../numeric/random";
import { keyOf } from "../ports/keys";
import { bytesOf, type Store } from "../ports/store";
import { type Backend, strideFor } from "./backend";
import { FIRST_RATES, plainSteps } from "./schedule";
import { frequentWords, noiseTable, subsamplerFor } from "./vocabulary";

const WORDS = 10_000;
const LENGTH = 1 << 18;
const KEY = keyOf("scratch", "speed");

/**
 * Times skip-gram training on made-up text, in ever longer rounds until one lasts `seconds`.
 * `trained` is the seconds of all rounds.
 */
export async function measureSpeed(
  backend: Backend,
  store: Store,
  seconds: number,
): Promise<{ wordsPerSecond: number; trained: number }> {
  const random = seededRandom(1);
  // Zipf's law, as in real text.
  const tokens = Uint32Array.from({ length: LENGTH }, () => (WORDS + 1) ** random() - 1);
  const counts = new Uint32Array(WORDS);
  for (const token of tokens) counts[token]++;
  const vocabulary = frequentWords(counts, 1);
  const task = {
    stride: strideFor(100),
    window: 5,
    negatives: 5,
    ...plainSteps(vocabulary.words.length, 5),
    counts: vocabulary.counts,
    subsampler: subsamplerFor(vocabulary, 1e-3),
    noise: noiseTable(vocabulary.counts, 1 << 16, 1),
  };
  await store.put(KEY, bytesOf(tokens));
  const trainer = await backend.skipGram(task, {
    rows: vocabulary.words.length,
    dimensions: 100,
    seed: 1,
  });
  try {
    const slice = { key: KEY, ranges: Uint32Array.of(0, 4096, 0), tokens: 4096 };
    let trained = 0;
    // The first rounds pay for compiling the kernels.
    for (let slices = 1, round = 0; ; slices *= 2, round++) {
      const text = Array.from({ length: slices }, (_, index) => {
        const start = (index * slice.tokens) % LENGTH;
        return { ...slice, ranges: Uint32Array.of(start, start + slice.tokens, 0) };
      });
      const began = performance.now();
      await trainer.train({
        text,
        seed: round,
        rateFrom: FIRST_RATES.separate,
        rateTo: FIRST_RATES.separate,
        measured: true,
      });
      const taken = (performance.now() - began) / 1000;
      trained += taken;
      if (round > 0 && taken >= seconds * (round >= 3 ? 1 : 5))
        return { wordsPerSecond: (slices * slice.tokens) / taken, trained };
    }
  } finally {
    await trainer.release();
    await store.remove(KEY);
  }
}
