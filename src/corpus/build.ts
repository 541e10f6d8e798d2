import { keyOf, newId } from "../ports/keys";
import { mapOnPool, type Pool } from "../ports/pool";
import { putRecord, type Store } from "../ports/store";
import type { OnProgress } from "../ports/task";
import type { ReadingChoices } from "./choices";
import type { Chunk, Corpus, CorpusDocument } from "./corpus";
import { openIndex } from "./corpus-index";
import { familiesOf } from "./duplicates/families";
import { markFamilies } from "./duplicates/find";
import { BINS, FEWEST_WORDS } from "./duplicates/sketch";
import type { CorpusJobs } from "./jobs";
import type { Piece, SourceFile } from "./read/catalogue";
import {
  type Paragraphs,
  planDocuments,
  type PlannedDocument,
  reportDuplicate,
} from "./read/documents";
import type { ReadingReport } from "./read/report";
import type { BlockRanges, EncodedBlock, EncodingRules } from "./words/block-encoder";
import { believedLabels, labelsToDrop } from "./words/labels";
import { merger } from "./words/spelling";
import { mergeVocabulary, type Vocabulary } from "./words/vocabulary";

export interface Workshop {
  store: Store;
  pool: Pool<CorpusJobs>;
  onProgress: OnProgress;
}

/** Bytes of counted entries that all workers together may hold until the words are numbered. */
const WAITING_BYTES = 288 << 20;

interface Block<Owner> {
  part: BlockRanges;
  pieces: { piece: Piece; owner: Owner }[];
}

/** The owners' pieces by block, in the order in which blocks are first used. */
function byBlock<Owner extends { pieces: Piece[] }>(owners: Owner[]): Block<Owner>[] {
  const blocks = new Map<string, Block<Owner>["pieces"]>();
  for (const owner of owners)
    for (const piece of owner.pieces) {
      if (!blocks.has(piece.block)) blocks.set(piece.block, []);
      blocks.get(piece.block)!.push({ piece, owner });
    }
  return [...blocks].map(([block, pieces]) => ({
    part: {
      block,
      ranges: Uint32Array.from(pieces.flatMap(({ piece }) => [piece.from, piece.to])),
    },
    pieces,
  }));
}

export async function findParagraphs(
  { pool, onProgress }: Workshop,
  files: SourceFile[],
): Promise<Paragraphs> {
  const blocks = byBlock(files.flatMap((file) => file.texts));
  const paragraphs: Paragraphs = new Map();
  let done = 0;
  await mapOnPool(pool, blocks, async (lane, { part, pieces }) => {
    const found = await lane.findParagraphs(part);
    pieces.forEach(({ piece }, index) => paragraphs.set(piece, found[index]));
    onProgress({ task: "Finding blank lines", done: ++done / blocks.length });
  });
  return paragraphs;
}

/** Lets every worker finish its call before a failure is passed on, so that none writes afterwards. */
async function onLanes<T>(lanes: number, work: (lane: number) => Promise<T>): Promise<T[]> {
  const runs = Array.from({ length: lanes }, (_, lane) => work(lane));
  await Promise.allSettled(runs);
  return Promise.all(runs);
}

/** Counts the blocks' words. Each worker keeps what it counted, and `shares` says which that was. */
async function countWords(
  { pool, onProgress }: Workshop,
  parts: BlockRanges[],
  rules: EncodingRules,
): Promise<{ vocabulary: Vocabulary; shares: number[][] }> {
  const shares = Array.from({ length: Math.min(pool.size, parts.length) }, (): number[] => []);
  let [next, done] = [0, 0];
  const counted = await onLanes(shares.length, async (worker) => {
    const lane = pool.lane(worker);
    await lane.startEncoder(rules);
    // Two calls at a time, so that a worker has one block to read while it waits for another.
    await onLanes(2, async () => {
      while (next < parts.length) {
        shares[worker].push(next);
        await lane.countBlock(parts[next++]);
        onProgress({ task: "Counting words", done: ++done / parts.length });
      }
    });
    return lane.countedWords();
  });
  return {
    vocabulary: mergeVocabulary(counted, merger(rules.choices.merges, rules.choices.keepCase)),
    shares,
  };
}

async function tokenise(
  workshop: Workshop,
  id: string,
  parts: BlockRanges[],
  rules: EncodingRules,
): Promise<{ vocabulary: Vocabulary; encoded: EncodedBlock[] }> {
  const { pool, onProgress } = workshop;
  try {
    if (rules.choices.sentenceFilter) {
      const { vocabulary } = await countWords(workshop, parts, { ...rules, memory: 0 });
      rules = { ...rules, known: vocabulary.words.split("\n", vocabulary.firstUnknown) };
    }
    const { vocabulary, shares } = await countWords(workshop, parts, rules);
    const encoded: EncodedBlock[] = new Array(parts.length);
    let done = 0;
    await onLanes(shares.length, async (worker) => {
      const lane = pool.lane(worker);
      await lane.numberWords({
        ids: vocabulary.ids[worker],
        firstUnknown: vocabulary.firstUnknown,
      });
      await onLanes(2, async () => {
        for (let block; (block = shares[worker].shift()) !== undefined;) {
          encoded[block] = await lane.encodeBlock(parts[block], {
            chunk: keyOf("chunk", id, block),
            layout: keyOf("layout", id, block),
          });
          onProgress({ task: "Storing words", done: ++done / parts.length });
        }
      });
    });
    return { vocabulary, encoded };
  } finally {
    await onLanes(Math.min(pool.size, parts.length), (worker) => pool.lane(worker).endEncoder());
  }
}

/** Gives the documents their sizes, and lays out those that have any words. */
function layOut(
  id: string,
  planned: PlannedDocument[],
  blocks: Block<PlannedDocument>[],
  encoded: EncodedBlock[],
): Pick<Corpus, "documents" | "chunks"> & { kept: PlannedDocument[] } {
  blocks.forEach(({ pieces }, block) => {
    const { entries, tokens, unknown, sketches } = encoded[block];
    let sketched = 0;
    pieces.forEach(({ owner }, range) => {
      owner.tokens += tokens[range];
      owner.unknown += unknown[range];
      if (entries[range] < FEWEST_WORDS) return;
      const sketch = sketches.subarray(sketched * BINS, ++sketched * BINS);
      if (tokens[range] >= FEWEST_WORDS) owner.sketch ??= sketch;
    });
  });
  const kept = planned.filter(({ tokens }) => tokens > 0);
  const numbers = new Map(kept.map((owner, number) => [owner, number]));
  const chunks = blocks.map(({ part, pieces }, block): Chunk => {
    let end = 0;
    const spans = pieces.flatMap(({ piece: { from, to, offset }, owner }, range) => {
      const start = end;
      end += encoded[block].entries[range];
      return numbers.has(owner) && end > start
        ? [{ document: numbers.get(owner)!, start, end, from, to, offset }]
        : [];
    });
    return {
      key: keyOf("chunk", id, block),
      layout: keyOf("layout", id, block),
      block: part.block,
      spans,
    };
  });
  const documents = kept.map(({ name, file, text, part, date, tokens, unknown, facets }) => ({
    name,
    file,
    text,
    ...(part && { part }),
    date,
    tokens,
    unknown,
    facets,
  }));
  return { kept, documents, chunks: chunks.filter(({ spans }) => spans.length > 0) };
}

/** Adds each document to its file's report, as a duplicate if it is one where no filter applies. */
function reportDocuments(documents: CorpusDocument[], planned: PlannedDocument[]): void {
  const originals = new Map(
    familiesOf(documents).flatMap(([first, ...copies]) => copies.map((copy) => [copy, first])),
  );
  const hashes = new Map(
    documents.flatMap((one, at) => (one.family === undefined ? [] : [[one, planned[at].hash]])),
  );
  documents.forEach((one, at) => {
    const [{ report }, original] = [planned[at], originals.get(one)];
    if (original)
      return reportDuplicate(
        report,
        one.name,
        original.name,
        hashes.get(one) !== hashes.get(original),
      );
    report.documents++;
    report.tokens += one.tokens;
  });
}

function labelsOf(files: SourceFile[]): [string, number][] {
  const counts = new Map<string, number>();
  for (const { labels } of files)
    for (const [label, count] of labels) counts.set(label, (counts.get(label) ?? 0) + count);
  return believedLabels(counts);
}

/** Makes and stores the corpus that these files give under these choices, if any has dated words. */
export async function buildCorpus(
  workshop: Workshop,
  files: SourceFile[],
  choices: ReadingChoices,
): Promise<{ corpus?: Corpus; report: ReadingReport }> {
  const { store, pool } = workshop;
  const paragraphs = choices.splitAtBlankLines ? await findParagraphs(workshop, files) : undefined;
  const { documents, reports } = planDocuments(files, choices, paragraphs);
  const report = {
    files: reports,
    labels: labelsOf(files),
    hasLemmas: files.some((file) => file.hasLemmas),
  };
  const labels = labelsToDrop(report.labels, choices);
  const id = newId();
  const blocks = byBlock(documents);
  const parts = blocks.map(({ part }) => part);
  const rules = { choices, labels, memory: WAITING_BYTES / pool.size };
  const { vocabulary, encoded } = await tokenise(workshop, id, parts, rules);
  const { words, counts, capitalised } = vocabulary;
  if (counts.length === 0) return { report };

  const { kept, ...laid } = layOut(id, documents, blocks, encoded);
  const likenesses = choices.keepNearDuplicates ? kept.map(({ hash }) => ({ hash })) : kept;
  if (!choices.keepDuplicates) await markFamilies(workshop, laid, likenesses);
  reportDocuments(laid.documents, kept);
  const index = { id, choices, words, counts, capitalised, ...laid };
  await putRecord(store, keyOf("index", id), index);
  return { corpus: openIndex(index), report };
}
