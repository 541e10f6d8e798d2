import { deriveSeed, hash } from "../numeric/random";
import { type RandomStart, strideFor, type Weights } from "./backend";

/** As gensim has it at 100 dimensions. Smaller values would take first steps too small for fixed point. */
const START_SIZE = 0.01;

/** Small random word vectors and zero context vectors, as in word2vec. */
export function randomWeights({ rows, dimensions, seed }: RandomStart): Weights {
  const stride = strideFor(dimensions);
  const words = new Float32Array(rows * stride);
  // The numbers of `seededRandom`, whose calls would take five times as long.
  for (let row = 0, state = deriveSeed(seed) | 0; row < rows; row++) {
    for (let at = row * stride, end = at + dimensions; at < end; at++)
      words[at] = (hash((state = (state + 0x9e3779b9) | 0)) / 2 ** 31 - 1) * START_SIZE;
  }
  return { words, contexts: new Float32Array(words.length) };
}

export function weightsOf(start: Weights | RandomStart): Weights {
  return "words" in start ? start : randomWeights(start);
}
