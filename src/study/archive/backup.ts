import { type ChangeTable, withoutWords } from "../../analyses/change/table";
import { BREAK, type Corpus } from "../../corpus/corpus";
import { type CorpusIndex, recordsOf } from "../../corpus/corpus-index";
import { Documents } from "../../corpus/documents";
import type { Division } from "../../corpus/periods";
import type { SourceFile } from "../../corpus/read/catalogue";
import { textsOf } from "../../corpus/read/text-table";
import { Spans } from "../../corpus/spans";
import { readTokens } from "../../corpus/text/chunks";
import { type Layout, withOnly } from "../../corpus/words/layout";
import { wordId } from "../../corpus/words/reading";
import { isResult, parseKey } from "../../ports/keys";
import { unpack, unpackedLength } from "../../ports/packing";
import { type Bytes, bytesOf, encodeRecord, getRecord } from "../../ports/store";
import type { Task } from "../../ports/task";
import { heldFiles } from "../corpus-upkeep";
import { isOwned, type Manifest } from "../manifest";
import type { OpenStudy } from "../open-study";
import { type Copy, corporaOf, embeddingPart, removedFrom, usesIn } from "./withholding";

const SPACE = 32;

/** A model's corpus without the documents that have since been removed. The rest keep their numbers. */
interface Erased {
  index: CorpusIndex;
  isLeft(word: string): boolean;
  /** By earlier name. */
  renamed: Map<string, string>;
}

async function erase(
  study: OpenStudy,
  corpus: Corpus,
  removed: boolean[],
  task?: Task,
): Promise<Erased> {
  const uses = await usesIn(
    study,
    corpus,
    removed.map((gone) => !gone),
    task,
  );
  const filtered = study.manifest.models.flatMap(({ training }) =>
    Object.keys(training?.division.filters ?? {}),
  );
  const renamed = new Map<string, string>();
  const documents = corpus.documents.map((own, at) => {
    if (!removed[at]) return own;
    const name = `Removed document ${at + 1}`;
    renamed.set(own.name, name);
    // These keep the model's periods as they were.
    const {
      tokens,
      unknown,
      family,
      date: { from, to },
    } = own;
    const facets = Object.entries(own.facets).filter(([facet]) => filtered.includes(facet));
    return {
      name,
      file: "",
      text: 0,
      date: { from, to },
      tokens,
      unknown,
      family,
      facets: Object.fromEntries(facets),
    };
  });
  const chunks = corpus.chunks
    .map((chunk) => ({
      ...chunk,
      spans: Spans.of([...chunk.spans].filter(({ document }) => !removed[document])),
    }))
    .filter(({ spans }) => spans.length > 0);
  const words = corpus.words.map((word, id) => (uses[id] > 0 ? word : "")).join("\n");
  return {
    index: { ...corpus, words, documents: Documents.of(documents), chunks },
    isLeft: (word) => uses[wordId(corpus, word)] > 0,
    renamed,
  };
}

/** `blank` everywhere but in the ranges. */
function only<Values extends Bytes | Uint32Array>(
  values: Values,
  ranges: number[][],
  blank: number,
): Values {
  const kept = values.slice().fill(blank) as Values;
  for (const [from, to] of ranges) kept.set(values.subarray(from, to), from);
  return kept;
}

function covers(ranges: number[][], length: number): boolean {
  const reach = (end: number, [from, to]: number[]): number =>
    from <= end ? Math.max(end, to) : end;
  return ranges.toSorted(([a], [b]) => a - b).reduce(reach, 0) === length;
}

function withoutRemoved(
  manifest: Manifest,
  files: SourceFile[],
  erased: Map<string, Erased>,
): Manifest {
  const paths = new Set(files.map(({ path }) => path));
  const isHeld = (name: string): boolean =>
    paths.has(name) || paths.has(name.replace(/, [^,]*$/, ""));
  const renamed = (division: Division, own?: Erased): Division =>
    own && division.excluded
      ? { ...division, excluded: division.excluded.map((name) => own.renamed.get(name) ?? name) }
      : division;
  return {
    ...manifest,
    // Its hash alone still leaves a text out, should it be added again.
    exclusions: manifest.exclusions?.map((id) => (isHeld(id.name) ? id : { ...id, name: "" })),
    models: manifest.models
      // A run cannot go on without the text that it began on.
      .filter(({ ready, training }) => ready || !erased.has(training!.corpus))
      .map(({ training, ...model }) => ({
        ...model,
        training: training && {
          ...training,
          division: renamed(training.division, erased.get(training.corpus)),
        },
      })),
  };
}

/**
 * Everything but what is left of removed files. Their text may lie in a block beside other files', and
 * in the corpus of an earlier model.
 */
export async function backup(study: OpenStudy, task?: Task): Promise<Copy> {
  const { store, manifest: whole } = study;
  const files = whole.hasTexts ? await heldFiles(study) : [];
  const erased = new Map<string, Erased>();
  for (const id of whole.hasTexts ? corporaOf(whole) : []) {
    if (id === whole.corpus) continue;
    const corpus = await study.corpus(id);
    const removed = removedFrom(corpus, files);
    if (removed.includes(true)) erased.set(id, await erase(study, corpus, removed, task));
  }
  const manifest = withoutRemoved(whole, files, erased);

  const byBlock = new Map<string, number[][]>();
  const keep = (block: string, from: number, to: number): void => {
    const last = byBlock.get(block)?.at(-1);
    if (last?.[1] === from) last[1] = to;
    else if (!byBlock.get(block)?.push([from, to])) byBlock.set(block, [[from, to]]);
  };
  for (const { texts } of files)
    for (const { pieces } of textsOf(texts))
      for (const { block, from, to } of pieces) keep(block, from, to);
  const spansOf = new Map<string, Spans>();
  for (const id of corporaOf(manifest).filter((id) => id !== whole.corpus))
    for (const { key, layout, block, spans } of (erased.get(id)?.index ?? (await study.corpus(id)))
      .chunks) {
      spansOf.set(key, spans).set(layout, spans);
      for (const { from, to } of spans) keep(block, from, to);
    }
  const originals = new Set(files.flatMap(({ original }) => original?.keys ?? []));

  async function erasedPart(key: string, { isLeft }: Erased): Promise<Bytes | undefined> {
    const { kind, names } = parseKey(key)!;
    const spans = spansOf.get(key);
    const ranges = spans && Array.from(spans, ({ start, end }) => [start, end]);
    switch (kind) {
      case "index":
      case "documents":
        return;
      case "chunk":
        return ranges && (bytesOf(only(await readTokens(store, key), ranges, BREAK)) as Bytes);
      case "layout":
        return ranges && encodeRecord(withOnly(await getRecord<Layout>(store, key), ranges));
      case "embedding":
        return embeddingPart(await study.embedding(names[0]), isLeft);
      case "vectors":
        return embeddingPart(await study.embedding(names[0]), isLeft, Number(names[1]));
      case "changes":
        return encodeRecord(
          withoutWords(await getRecord<ChangeTable>(store, key), (word) => !isLeft(word)),
        );
      default:
        // Other results are worked out again, from the texts that are left.
        return isResult(key) ? undefined : store.get(key);
    }
  }

  const made = new Map<string, Bytes>();
  for (const id of corporaOf(manifest))
    for (const [key, record] of erased.has(id) ? recordsOf(erased.get(id)!.index) : [])
      made.set(key, encodeRecord(record));

  return {
    manifest,
    made,
    async part(key) {
      const { kind, names = [] } = parseKey(key) ?? {};
      if (kind === "scratch" || !isOwned(key, manifest)) return;
      if (kind === "text" && !originals.has(key)) {
        const ranges = byBlock.get(key);
        if (!ranges) return;
        const stored = await study.host.store.get(key);
        return covers(ranges, unpackedLength(stored))
          ? stored
          : only(await unpack(stored), ranges, SPACE);
      }
      const model = manifest.models.find(({ id }) => id === names[0]);
      const own = erased.get(model?.training?.corpus ?? names[0]);
      return own ? erasedPart(key, own) : study.host.store.get(key);
    },
  };
}
