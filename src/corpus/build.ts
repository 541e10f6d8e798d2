import { groupBy } from "../numeric/indices";
import { release } from "../ports/release";
import { keyOf, newId } from "../ports/keys";
import { mapOnPool, onLanes, type Pool } from "../ports/pool";
import { PARTS_IN_FLIGHT, type Store } from "../ports/store";
import type { OnProgress } from "../ports/task";
import type { ReadingChoices } from "./choices";
import type { Chunk, Corpus } from "./corpus";
import { openIndex, saveOnPool } from "./corpus-index";
import { type Documents, withoutEmpty } from "./documents";
import { originalsOf } from "./duplicates/families";
import { markFamilies } from "./duplicates/find";
import { BINS, FEWEST_WORDS, Sketches } from "./duplicates/sketch";
import type { CorpusJobs } from "./jobs";
import type { SourceFile } from "./read/catalogue";
import { type Paragraphs, planDocuments, type Plan, reportDuplicate } from "./read/documents";
import type { ReadingReport } from "./read/report";
import { textsOf } from "./read/text-table";
import type { Spans } from "./spans";
import type { BlockRanges, EncodedBlock, EncodingRules } from "./words/block-encoder";
import { believedLabels, labelsToDrop } from "./words/labels";
import { merger } from "./words/spelling";
import { mergeVocabulary, type Vocabulary } from "./words/vocabulary";

export interface Workshop {
  store: Store;
  pool: Pool<CorpusJobs>;
  onProgress: OnProgress;
}

/** What all workers may hold until the words are numbered: some 50 million words. Any more are read twice. */
const WAITING_BYTES = 160 << 20;

async function findParagraphs(
  { pool, onProgress }: Workshop,
  files: SourceFile[],
): Promise<Paragraphs> {
  const all = files.flatMap(({ texts }) => [...textsOf(texts)].flatMap(({ pieces }) => pieces));
  const blocks = [...groupBy(all, ({ block }) => block)];
  const paragraphs: Paragraphs = new Map();
  await mapOnPool(pool, blocks, async (lane, [block, pieces]) => {
    const ranges = Uint32Array.from(pieces.flatMap(({ from, to }) => [from, to]));
    const found = await lane.findParagraphs({ block, ranges });
    paragraphs.set(block, new Map(pieces.map(({ from }, at) => [from, found[at]])));
    onProgress({ task: "Finding blank lines", done: paragraphs.size / blocks.length });
  });
  return paragraphs;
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
    // Several calls at a time, so that a worker need not wait for the store, but not so many as to leave another none.
    await onLanes(
      Math.min(PARTS_IN_FLIGHT, Math.ceil(parts.length / shares.length / 4)),
      async () => {
        while (next < parts.length) {
          shares[worker].push(next);
          await lane.countBlock(parts[next++]);
          onProgress({ task: "Counting words", done: ++done / parts.length });
        }
      },
    );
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
  onEncoded: (block: number, encoded: EncodedBlock) => void,
): Promise<Vocabulary> {
  const { pool, onProgress } = workshop;
  try {
    if (rules.choices.sentenceFilter) {
      const { vocabulary } = await countWords(workshop, parts, { ...rules, memory: 0 });
      rules = { ...rules, known: vocabulary.words().split("\n", vocabulary.firstUnknown) };
    }
    const { vocabulary, shares } = await countWords(workshop, parts, rules);
    let done = 0;
    await onLanes(shares.length, async (worker) => {
      const lane = pool.lane(worker);
      await lane.numberWords({
        ids: vocabulary.ids[worker],
        firstUnknown: vocabulary.firstUnknown,
      });
      release(vocabulary.ids[worker]);
      await onLanes(PARTS_IN_FLIGHT, async () => {
        for (let block; (block = shares[worker].shift()) !== undefined;) {
          const encoded = await lane.encodeBlock(parts[block], {
            chunk: keyOf("chunk", id, block),
            layout: keyOf("layout", id, block),
          });
          // Spelt now, while the workers are busy.
          vocabulary.words();
          onEncoded(block, encoded);
          onProgress({ task: "Storing words", done: ++done / parts.length });
        }
      });
    });
    return vocabulary;
  } finally {
    await onLanes(Math.min(pool.size, parts.length), (worker) => pool.lane(worker).endEncoder());
  }
}

/** Gives a block's spans their places, and its documents their sizes and sketches. */
function measure(
  { columns }: Documents,
  spans: Spans,
  { entries, tokens, unknown, sketches: sketched }: EncodedBlock,
  sketches: Sketches,
): void {
  for (let span = 0, end = 0, next = 0; span < spans.length; span++) {
    const document = spans.document(span);
    spans.place(span, end, (end += entries[span]));
    columns.tokens[document] += tokens[span];
    columns.unknown[document] += unknown[span];
    if (entries[span] < FEWEST_WORDS) continue;
    const sketch = sketched.subarray(next * BINS, ++next * BINS);
    if (tokens[span] >= FEWEST_WORDS) sketches.offer(document, spans.offset(span), sketch);
  }
}

/** Drops the documents that have no words from the plan and the sketches, and lays out the rest. */
function layOut(id: string, plan: Plan, sketches: Sketches): Pick<Corpus, "documents" | "chunks"> {
  const [documents, numbers] = withoutEmpty(plan.documents);
  const { twins } = plan;
  if (documents.length < numbers.length)
    numbers.forEach((to, from) => {
      if (to < 0) return;
      sketches.move(from, to);
      twins[to] = numbers[twins[from]] < 0 ? to : numbers[twins[from]];
    });
  plan.documents = documents;
  const chunks = [...plan.spans].map(([block, spans], at): Chunk => {
    spans.renumber(numbers);
    return { key: keyOf("chunk", id, at), layout: keyOf("layout", id, at), block, spans };
  });
  return { documents, chunks: chunks.filter(({ spans }) => spans.length > 0) };
}

/** Adds each document to its file's report, as a duplicate if it is one where no filter applies. */
function reportDocuments({ documents, twins, reports }: Plan): void {
  const originals = originalsOf(documents);
  const byPath = new Map(reports.map((report) => [report.path, report]));
  const bySeries = documents.lists.series.map(({ file }) => byPath.get(file)!);
  const { series, family, tokens } = documents.columns;
  const describe = (copy: number, original: number) => () => ({
    name: documents.nameOf(copy),
    of: documents.nameOf(original),
    ...(twins[copy] !== twins[original] && { isNear: true }),
  });
  for (let at = 0; at < documents.length; at++) {
    const report = bySeries[series[at]];
    const original = family[at] < 0 ? at : originals[family[at]];
    if (original !== at) reportDuplicate(report, describe(at, original));
    else {
      report.documents++;
      report.tokens += tokens[at];
    }
  }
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
  const plan = planDocuments(files, choices, paragraphs);
  const report = {
    files: plan.reports,
    labels: labelsOf(files),
    hasLemmas: files.some((file) => file.hasLemmas),
  };
  const labels = labelsToDrop(report.labels, choices);
  const id = newId();
  const blocks = [...plan.spans];
  const parts = blocks.map(([block, spans]) => ({ block, ranges: spans.ranges() }));
  const rules = { choices, labels, memory: WAITING_BYTES / pool.size };
  const sketches = new Sketches(plan.documents.length);
  const { words, counts, capitalised } = await tokenise(workshop, id, parts, rules, (at, encoded) =>
    measure(plan.documents, blocks[at][1], encoded, sketches),
  );
  if (counts.length === 0) return { report };

  const laid = layOut(id, plan, sketches);
  if (!choices.keepDuplicates)
    await markFamilies(
      workshop,
      laid,
      plan.twins,
      choices.keepNearDuplicates ? undefined : sketches,
    );
  sketches.release();
  reportDocuments(plan);
  release(plan.twins);
  const index = { id, choices, words: words(), counts, capitalised, ...laid };
  if (!store.unsaved) await saveOnPool(pool, index);
  return { corpus: openIndex(index), report };
}
