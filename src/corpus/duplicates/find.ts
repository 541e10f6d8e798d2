import { FirstByHash } from "../../numeric/dictionary";
import { groupBy } from "../../numeric/indices";
import { mapOnPool } from "../../ports/pool";
import type { Workshop } from "../build";
import type { Corpus } from "../corpus";
import { stretchesOf } from "../text/stretches";
import { likelyPairs, type Sketches } from "./sketch";

const PAIRS_A_JOB = 200;

/** Gives the documents that are copies of one text a `family`: the number of the first of them. */
export async function markFamilies(
  { pool, onProgress }: Workshop,
  corpus: Pick<Corpus, "documents" | "chunks">,
  hashes: number[],
  sketches?: Sketches,
): Promise<void> {
  const { documents } = corpus;
  const links = new Int32Array(documents.length).fill(-1);
  function first(document: number): number {
    let root = document;
    while (links[root] >= 0) root = links[root];
    if (root !== document) links[document] = root;
    return root;
  }
  function link(a: number, b: number): void {
    const [one, other] = [first(a), first(b)];
    if (one !== other) links[Math.max(one, other)] = Math.min(one, other);
  }

  const byHash = new FirstByHash(hashes.length);
  const sketched: number[] = [];
  const tokens = new Uint32Array(documents.length);
  hashes.forEach((hash, document) => {
    link(byHash.firstOf(hash, document), document);
    tokens[document] = documents[document].tokens;
    if (links[document] < 0 && sketches?.has(document)) sketched.push(document);
  });
  const pairs = (sketches ? likelyPairs(sketched, sketches, tokens) : [])
    .map((pair) => pair.sort((a, b) => a - b))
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

  for (let document = 0; document < links.length; document++)
    if (links[document] >= 0)
      documents[document].family = documents[first(document)].family = first(document);
}
