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
  twins: Int32Array,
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

  const { tokens, family } = documents.columns;
  const sketched: number[] = [];
  for (let document = 0; document < documents.length; document++) {
    if (twins[document] !== document) links[document] = twins[document];
    else if (sketches?.has(document)) sketched.push(document);
  }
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
    if (links[document] >= 0) family[document] = family[first(document)] = first(document);
}
