import { groupBy } from "../../numeric/indices";
import { mapOnPool } from "../../ports/pool";
import type { Workshop } from "../build";
import type { Corpus } from "../corpus";
import { stretchesOf } from "../text/stretches";
import { likelyPairs } from "./sketch";

/** What a document may be told by. A short one has no sketch. */
export interface Likeness {
  hash?: number;
  sketch?: Uint16Array;
}

const PAIRS_A_JOB = 200;

/** Gives the documents that are copies of one text a `family`: the number of the first of them. */
export async function markFamilies(
  { pool, onProgress }: Workshop,
  corpus: Pick<Corpus, "documents" | "chunks">,
  likenesses: Likeness[],
): Promise<void> {
  const { documents } = corpus;
  const links = new Map<number, number>();
  function first(document: number): number {
    let root = document;
    while (links.has(root)) root = links.get(root)!;
    if (root !== document) links.set(document, root);
    return root;
  }
  function link(a: number, b: number): void {
    const roots = [first(a), first(b)];
    if (roots[0] !== roots[1]) links.set(Math.max(...roots), Math.min(...roots));
  }

  const byHash = new Map<number, number>();
  likenesses.forEach(({ hash }, document) => {
    if (hash === undefined) return;
    if (byHash.has(hash)) link(byHash.get(hash)!, document);
    else byHash.set(hash, document);
  });

  const sketched = likenesses.flatMap(({ sketch }, document) =>
    sketch && !links.has(document) ? { document, sketch, tokens: documents[document].tokens } : [],
  );
  const pairs = likelyPairs(sketched)
    .map((pair) => pair.map(({ document }) => document).sort((a, b) => a - b))
    .sort(([a], [b]) => a - b);
  const stretches = stretchesOf(corpus, pairs.flat());
  const jobs = [...groupBy([...pairs.keys()], (pair) => Math.floor(pair / PAIRS_A_JOB)).values()];
  let done = 0;
  await mapOnPool(pool, jobs, async (lane, job) => {
    const texts = job.map((pair) => pairs[pair].map((document) => stretches.get(document)!));
    const found = await lane.compareTexts(texts);
    for (const pair of job.filter((_, at) => found[at])) link(pairs[pair][0], pairs[pair][1]);
    onProgress({ task: "Comparing reprints", done: ++done / jobs.length });
  });

  for (const document of [...links.keys()])
    documents[document].family = documents[first(document)].family = first(document);
}
