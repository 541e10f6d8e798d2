import type { Corpus } from "../corpus";
import { grown } from "../words/interner";

/** The stretches of one chunk that are to be read. */
export interface Part {
  /** The chunk's place in the corpus, and its keys. */
  chunk: number;
  key: string;
  layout: string;
  /** `SEGMENT` numbers for each stretch, in order: its start, end, document, unit and group. */
  segments: Uint32Array;
}

export const SEGMENT = 5;
export const [START, END, DOCUMENT, UNIT, GROUP] = [0, 1, 2, 3, 4];

/** Some of a corpus as units, each a document or a stretch of one, and each in a group such as a period. */
export interface Partition {
  parts: Part[];
  /** By unit, in the order of the text. Lengths count entries. */
  units: { document: number[]; group: number[]; length: number[] };
}

export interface PartitionRules {
  /** Of the unit that starts at this offset in a document. -1 leaves it out. */
  group(document: number, offset: number): number;
  /** The rising offsets at which a document's later units start. */
  cuts?(document: number, length: number): number[];
}

/** By document: its entries, which are its words and the breaks among them. */
export function lengthsOf({ documents, chunks }: Corpus): Float64Array {
  const lengths = new Float64Array(documents.length);
  for (const { spans } of chunks)
    for (let at = 0; at < spans.length; at++)
      lengths[spans.document(at)] += spans.end(at) - spans.start(at);
  return lengths;
}

/** The cuts that give so many units of like length. */
export function evenCuts(length: number, units: number): number[] {
  const count = Math.max(0, Math.min(units, length) - 1);
  return Array.from({ length: count }, (_, cut) => Math.round((length * (cut + 1)) / (count + 1)));
}

export function partition(corpus: Corpus, rules: PartitionRules): Partition {
  const lengths = rules.cuts && lengthsOf(corpus);
  const units: Partition["units"] = { document: [], group: [], length: [] };
  let [current, offset, next, group] = [-1, 0, 0, -1];
  let cuts = [0];
  let segments = new Uint32Array(0);

  const parts = corpus.chunks.map(({ key, layout, spans }, chunk): Part => {
    let filled = 0;
    for (let span = 0; span < spans.length; span++) {
      if (spans.document(span) !== current) {
        current = spans.document(span);
        offset = next = 0;
        if (rules.cuts) cuts = [0, ...rules.cuts(current, lengths![current])];
      }
      for (let start = spans.start(span), end = spans.end(span); start < end;) {
        if (next < cuts.length && offset === cuts[next]) {
          while (next < cuts.length && cuts[next] <= offset) next++;
          if ((group = rules.group(current, offset)) >= 0) {
            units.document.push(current);
            units.group.push(group);
            units.length.push(0);
          }
        }
        const rest = end - start;
        const length = next < cuts.length ? Math.min(rest, cuts[next] - offset) : rest;
        if (group >= 0) {
          segments = grown(segments, filled + SEGMENT);
          segments[filled + START] = start;
          segments[filled + END] = start + length;
          segments[filled + DOCUMENT] = current;
          segments[filled + UNIT] = units.group.length - 1;
          segments[filled + GROUP] = group;
          filled += SEGMENT;
          units.length[units.length.length - 1] += length;
        }
        start += length;
        offset += length;
      }
    }
    return { chunk, key, layout, segments: segments.slice(0, filled) };
  });
  return { parts: parts.filter(({ segments }) => segments.length > 0), units };
}

/** Whole documents, in the groups given for each. */
export function byDocument(corpus: Corpus, groupOf: ArrayLike<number>): Partition {
  return partition(corpus, { group: (document) => groupOf[document] });
}

/**
 * Visits each run of segments that belong to one document, with the index of its first. Phrases and
 * contexts reach across a cut between units, but never out of such a run.
 */
export function eachRun(
  { segments }: Part,
  visit: (start: number, end: number, segment: number) => void,
): void {
  for (let first = 0, last = 0; first < segments.length; first = last += SEGMENT) {
    while (
      segments[last + SEGMENT + DOCUMENT] === segments[first + DOCUMENT] &&
      segments[last + SEGMENT + START] === segments[last + END]
    )
      last += SEGMENT;
    visit(segments[first + START], segments[last + END], first);
  }
}

/** The same units in other groups. `group` is by unit. */
export function regrouped({ parts, units }: Partition, group: number[]): Partition {
  const moved = (segments: Uint32Array): Uint32Array =>
    segments.map((value, at) =>
      at % SEGMENT === GROUP ? group[segments[at - GROUP + UNIT]] : value,
    );
  return {
    parts: parts.map((part) => ({ ...part, segments: moved(part.segments) })),
    units: { ...units, group },
  };
}
