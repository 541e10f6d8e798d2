import { expect, test } from "vitest";
import { workLeft } from "./cost";
import { skipGramWork } from "./fit-skip-gram";
import { frequentWords } from "./vocabulary";

test("the work of a model falls with the words that subsampling drops", () => {
  // A hundred words, each a hundredth of the text.
  const vocabulary = frequentWords(new Uint32Array(100).fill(10_000), 1);
  const text = [{ key: "tokens", ranges: Uint32Array.of(0, 1e6, 0), tokens: 1e6 }];
  const workAt = (subsampling) => {
    const settings = { dimensions: 100, window: 5, negatives: 5, passes: 2, subsampling };
    return workLeft(skipGramWork({ stage: "separate", text, vocabulary }, settings, 2), 0);
  };
  expect(workAt(0.1)).toBe(workAt(0.01));
  // This keeps 11 words in 100, but all are still read.
  const share = workAt(1e-4) / workAt(0.01);
  expect(share).toBeGreaterThan(0.11);
  expect(share).toBeLessThan(0.2);
});
