import type { CorpusDocument, TextSpan } from "../../corpus/corpus";
import { loadIndex, saveIndex } from "../../corpus/corpus-index";
import { hashOfText, idOfName, namesOf } from "../../corpus/identity";
import { inColumns, type ListedIndex } from "../../corpus/listed-index";
import type { ListedFile, Piece } from "../../corpus/read/catalogue";
import { readTokens } from "../../corpus/text/chunks";
import { scan } from "../../corpus/words/scanner";
import { firstIndex, groupBy } from "../../numeric/indices";
import { keyOf, parseKey } from "../../ports/keys";
import { getRecord, putRecord, type Store } from "../../ports/store";
import type { OnProgress } from "../../ports/task";
import type { Manifest } from "../manifest";
import { upgradeChanges } from "./changes";
import { LayoutFinder } from "./layout-finder";
import type { Migration } from "./upgrade";

/** A piece of a file, with the hash of its whole text. */
type HeldPiece = Piece & { text: number };

/** Version 2 stores where each word stands, and gives documents and uses lasting identities. */
export const toVersion2: Migration = async (store, manifest, onProgress) => {
  const held = groupBy(await placePieces(store, manifest), ({ block }) => block);
  const corpora = new Set([
    manifest.corpus,
    ...manifest.models.map(({ training }) => training?.corpus),
  ]);
  for (const id of corpora) {
    if (!id) continue;
    const index = await getRecord<ListedIndex>(store, keyOf("index", id));
    if ("pages" in index) continue;
    for (const entry of index.documents) entry.text = 0;
    if (manifest.hasTexts) await placeWords(store, index, held, onProgress);
    else index.chunks = [];
    await saveIndex(store, inColumns(index));
    await store.remove(keyOf("labels", id));
  }
  await upgradeChanges(store, manifest);
  return withExclusions(store, manifest);
};

async function placePieces(store: Store, { hasTexts, collection }: Manifest): Promise<HeldPiece[]> {
  if (!hasTexts || !collection.catalogue) return [];
  const key = keyOf("files", collection.catalogue);
  const files = await getRecord<ListedFile[]>(store, key);
  const held = files.flatMap(({ texts }) =>
    texts.flatMap(({ pieces }) => {
      // The white space between pieces was not kept. It counts as one byte.
      pieces.reduce((offset, piece) => (piece.offset = offset) + piece.to - piece.from + 1, 0);
      const text = hashOfText(pieces);
      return pieces.map((piece) => ({ ...piece, text }));
    }),
  );
  await putRecord(store, key, files);
  return held;
}

async function placeWords(
  store: Store,
  index: ListedIndex,
  held: Map<string, HeldPiece[]>,
  onProgress?: OnProgress,
): Promise<void> {
  const { id, choices, chunks, documents } = index;
  const labels = await getRecord<string[]>(store, keyOf("labels", id));
  const finder = new LayoutFinder(index.words.split("\n"), { choices, labels });
  /** The spans so far of each document whose file has left the study. */
  const orphans = new Map<CorpusDocument, (TextSpan & { hash: number })[]>();

  for (const [number, chunk] of chunks.entries()) {
    onProgress?.({ task: "Bringing the study up to date", done: number / chunks.length });
    const [text, tokens] = await Promise.all([
      store.get(chunk.block),
      readTokens(store, chunk.key),
    ]);
    chunk.layout = keyOf("layout", id, Number(parseKey(chunk.key)!.names[1]));
    await putRecord(store, chunk.layout, finder.layoutOf(text, tokens, chunk.spans));

    const pieces = (held.get(chunk.block) ?? []).sort((a, b) => a.from - b.from);
    for (const span of chunk.spans) {
      const owner = documents[span.document];
      const piece = pieces[firstIndex(pieces.length, (at) => pieces[at].to >= span.to)];
      if (piece?.from <= span.from) {
        const { part } = idOfName(owner.name);
        Object.assign(owner, { text: piece.text }, choices.splitAtBlankLines && part && { part });
        span.offset = piece.offset + span.from - piece.from;
        continue;
      }
      const earlier = orphans.get(owner) ?? [];
      const last = earlier.at(-1);
      span.offset = last ? last.offset + last.to - last.from + 1 : 0;
      earlier.push({ ...span, hash: scan(text.subarray(span.from, span.to)).hash() });
      orphans.set(owner, earlier);
      owner.text = hashOfText(earlier);
    }
  }
}

/** Version 1 knew a left-out document only by a name, which splitting or joining may have changed. */
async function withExclusions(store: Store, manifest: Manifest): Promise<Manifest> {
  const { division, corpus: id, hasTexts } = manifest;
  if (!id || !hasTexts || !division.excluded?.length) return manifest;
  const exclusions = division.excluded.map(idOfName);
  const corpus = await loadIndex(store, id);
  return {
    ...manifest,
    exclusions,
    division: { ...division, excluded: namesOf(corpus, exclusions) },
  };
}
