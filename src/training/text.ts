import { BREAK, type Corpus } from "../corpus/corpus";
import { deriveSeed, hash, seededRandom, shuffle } from "../numeric/random";
import { release } from "../ports/release";

/** Part of a stored chunk: triples of start, end and period. No context crosses from one to the next. */
export interface TextSlice {
  key: string;
  ranges: Uint32Array;
  tokens: number;
}

/** How tokens become a model's words. */
export interface Subsampler {
  /** By corpus word: its index in the model. Words past the end, or at -1, are passed over. */
  indexOf: Int32Array;
  /** By model word: the chance, out of 2³², that subsampling keeps a use. */
  keep: Uint32Array;
}

export type ReadTokens = (key: string) => Promise<Uint32Array>;

/** A browser's store answers many reads at once far sooner than one after another. */
const READS_AHEAD = 16;

/** Each slice with its chunk's tokens and its index. The next chunks are on their way meanwhile. */
export async function* readAhead(
  read: ReadTokens,
  slices: readonly TextSlice[],
): AsyncGenerator<[TextSlice, Uint32Array, number]> {
  const ahead: Promise<Uint32Array>[] = [];
  for (const [index, slice] of slices.entries()) {
    for (const { key } of slices.slice(index + ahead.length, index + READS_AHEAD)) {
      ahead.push(read(key));
      // Its failure is thrown when its turn comes.
      ahead.at(-1)!.catch(() => undefined);
    }
    yield [slice, await ahead.shift()!, index];
  }
}

export function tokensIn(slices: readonly TextSlice[]): number {
  return slices.reduce((sum, slice) => sum + slice.tokens, 0);
}

/** The text of the documents that have a period, a slice for each chunk. */
export function textOf(corpus: Corpus, periodOf: Int32Array): TextSlice[] {
  return corpus.chunks.flatMap(({ key, spans }) => {
    const used = [...spans].filter((span) => periodOf[span.document] >= 0);
    const ranges = Uint32Array.from(
      used.flatMap((span) => [span.start, span.end, periodOf[span.document]]),
    );
    const tokens = used.reduce((sum, span) => sum + span.end - span.start, 0);
    return tokens > 0 ? [{ key, ranges, tokens }] : [];
  });
}

export function textOfPeriod(text: readonly TextSlice[], period: number): TextSlice[] {
  return text.flatMap(({ key, ranges }) => {
    const own = ranges.filter((_, at) => ranges[at - (at % 3) + 2] === period);
    const tokens = own.reduce((sum, value, at) => sum + [-value, value, 0][at % 3], 0);
    return tokens > 0 ? [{ key, ranges: own, tokens }] : [];
  });
}

/** Cuts a text, in its order, into `count` parts of equal length. */
export function cutEvenly(text: readonly TextSlice[], count: number): TextSlice[][] {
  const total = tokensIn(text);
  const parts = Array.from({ length: count }, (): TextSlice[] => []);
  let part = 0;
  let passed = 0;
  for (const { key, ranges } of text) {
    let taken: number[] = [];
    let since = passed;
    const close = (): void => {
      if (passed > since)
        parts[part].push({ key, ranges: Uint32Array.from(taken), tokens: passed - since });
      taken = [];
      since = passed;
    };
    for (let at = 0; at < ranges.length; at += 3) {
      for (let start = ranges[at]; start < ranges[at + 1];) {
        const room = Math.round((total * (part + 1)) / count) - passed;
        const end = Math.min(ranges[at + 1], start + room);
        if (end > start) taken.push(start, end, ranges[at + 2]);
        passed += end - start;
        if (end - start === room && part < count - 1) {
          close();
          part++;
        }
        start = end;
      }
    }
    close();
  }
  return parts;
}

const SLICES_A_SHARE = 12;
const SHORTEST_SLICE = 500;

/** Deals the passes over a text into rounds, so that each replica's share of a round mixes all periods. */
export function splitIntoRounds(
  text: readonly TextSlice[],
  passes: number,
  rounds: number,
  replicas: number,
  seed: number,
): TextSlice[][] {
  const wanted = (rounds * replicas * SLICES_A_SHARE) / passes;
  const slices = cutEvenly(
    text,
    Math.ceil(Math.min(wanted, tokensIn(text) / SHORTEST_SLICE)),
  ).flat();
  const order = Array.from({ length: passes }, (_, pass) =>
    shuffle([...slices], seededRandom(seed, pass)),
  );
  return cutEvenly(order.flat(), rounds);
}

const RUN = 1000;

/**
 * What the skip-gram kernels read: the subsampled words of some slices, in shuffled runs, with BREAK
 * at both ends and between the runs.
 */
export async function sampleText(
  read: ReadTokens,
  slices: readonly TextSlice[],
  { indexOf, keep }: Subsampler,
  seed: number,
): Promise<Uint32Array<ArrayBuffer>> {
  const kept = new Uint32Array(tokensIn(slices));
  const runs: [number, number][] = [];
  let reached = { length: 0, draw: deriveSeed(seed, 0) | 0 };
  const take = ({ ranges }: TextSlice, tokens: Uint32Array): void => {
    let { length, draw } = reached;
    for (let at = 0; at < ranges.length; at += 3) {
      let start = length;
      for (let i = ranges[at], end = ranges[at + 1]; i < end; i++) {
        const token = tokens[i];
        if (token < indexOf.length) {
          const word = indexOf[token];
          if (word < 0) continue;
          kept[length] = word;
          length += Number(hash((draw = (draw + 1) | 0)) <= keep[word]);
          if (length - start < RUN) continue;
        } else if (token !== BREAK) continue;
        if (length - start > 1) runs.push([start, length]);
        start = length;
      }
      if (length - start > 1) runs.push([start, length]);
    }
    reached = { length, draw };
  };
  for await (const [slice, tokens] of readAhead(read, slices)) take(slice, tokens);
  const sample = new Uint32Array(runs.reduce((sum, [start, end]) => sum + end - start + 1, 1));
  let filled = 0;
  sample[filled++] = BREAK;
  for (const [start, end] of shuffle(runs, seededRandom(seed, 1))) {
    sample.set(kept.subarray(start, end), filled);
    filled += end - start;
    sample[filled++] = BREAK;
  }
  release(kept);
  return sample;
}
