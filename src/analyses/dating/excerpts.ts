import type { ChunkReader } from "../../corpus/text/chunks";
import { evenCuts, type Part, partition, type Partition } from "../../corpus/text/partition";
import { eachUnit } from "../../corpus/text/unit-words";
import { range } from "../../numeric/indices";
import { type Random, shuffle } from "../../numeric/random";
import type { DatedCorpus } from "./calendar";

/** What is held out as one: a document, or a part of one. */
export interface Work {
  document: number;
  isWhole: boolean;
  /** Stretches taken at random, by their offsets in the work. */
  excerpts: { start: number; end: number }[];
}

/** Works to read, by their unit in the parts. */
export interface Sample {
  parts: Part[];
  works: Work[];
}

export const SHORTEST_EXCERPT = 10;
export const LONGEST_EXCERPT = 1000;
const PARTS = 10;
/** A work gives one excerpt for so many of its words at most, so that few excerpts overlap. */
const WORDS_AN_EXCERPT = 150;

/** Where most periods are one file, to hold a file out would leave nothing to learn its period from. */
export function holdsOutParts({ periods }: DatedCorpus): boolean {
  return periods.filter(({ documents }) => documents < 2).length * 2 > periods.length;
}

function quotasOf(lengths: number[], total: number): number[] {
  const most = lengths.map((length) => Math.ceil(length / WORDS_AN_EXCERPT));
  const taken = (cap: number): number => most.reduce((sum, n) => sum + Math.min(n, cap), 0);
  let cap = 1;
  while (taken(cap) < Math.min(total, taken(Infinity))) cap++;
  return most.map((quota) => Math.min(quota, cap));
}

/** Takes about `total` excerpts, as evenly from the works as their lengths allow. */
export function sampleOf(texts: DatedCorpus, total: number, random: Random): Sample {
  const { corpus, periodOf } = texts;
  const most = holdsOutParts(texts) ? PARTS : 1;
  const cutsOf = (length: number): number[] =>
    evenCuts(length, Math.min(most, Math.ceil(length / WORDS_AN_EXCERPT)));
  const worksWhere = (isTaken: (work: number) => boolean): Partition => {
    let work = 0;
    return partition(corpus, {
      cuts: (_, length) => cutsOf(length),
      group: (document) => (periodOf[document] >= 0 && isTaken(work++) ? 0 : -1),
    });
  };
  const all = range(0, worksWhere(() => true).units.length.length);
  const chosen = new Set(shuffle(all, random).slice(0, total));
  const { parts, units } = worksWhere((work) => chosen.has(work));

  const works = quotasOf(units.length, total).map((quota, unit): Work => {
    const [document, size] = [units.document[unit], units.length[unit]];
    const excerpts = Array.from({ length: quota }, () => {
      const wanted = SHORTEST_EXCERPT * (LONGEST_EXCERPT / SHORTEST_EXCERPT) ** random();
      const length = Math.min(size, Math.round(wanted));
      const start = Math.floor(random() * (size - length + 1));
      return { start, end: start + length };
    });
    return { document, isWhole: size >= corpus.documents.tokensOf(document), excerpts };
  });
  return { parts, works };
}

/** In a worker: all the words of each work, piece by piece, and then its excerpts as word ids. */
export function readExcerpts(
  chunks: ChunkReader,
  { parts, works }: Sample,
  visit: {
    words?(ids: Uint32Array, work: Work): void;
    excerpts(all: number[][], unit: number): void;
  },
): Promise<void> {
  let [read, excerpts]: [number, number[][]] = [0, []];
  return eachUnit(chunks, parts, {
    words(ids, unit) {
      visit.words?.(ids, works[unit]);
      works[unit].excerpts.forEach(({ start, end }, excerpt) => {
        const [from, to] = [start, end].map((offset) => Math.max(0, offset - read));
        (excerpts[excerpt] ??= []).push(...ids.subarray(from, to));
      });
      read += ids.length;
    },
    end(unit) {
      visit.excerpts(
        excerpts.filter((ids) => ids.length > 0),
        unit,
      );
      [read, excerpts] = [0, []];
    },
  });
}

export interface Excerpt {
  document: number;
  ids: number[];
}

/** In a worker: the excerpts alone. */
export async function collectExcerpts(chunks: ChunkReader, sample: Sample): Promise<Excerpt[]> {
  const found: Excerpt[] = [];
  await readExcerpts(chunks, sample, {
    excerpts: (all, unit) =>
      all.forEach((ids) => found.push({ document: sample.works[unit].document, ids })),
  });
  return found;
}
