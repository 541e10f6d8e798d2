import { execFile } from "node:child_process";
import { appendFile, mkdir, mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { BREAK, type Corpus } from "../src/corpus/corpus";
import type { Periods } from "../src/corpus/periods";
import { readTokens } from "../src/corpus/text/chunks";
import type { Embedding } from "../src/model/embedding";
import type { Store } from "../src/ports/store";
import type { Settings } from "../src/training/settings";

export interface GensimTimings {
  version: string;
  trainSeconds: number;
  alignSeconds: number;
  cpuSeconds: number;
  tokens: number;
}

export interface GensimJob {
  /** An interpreter that has gensim and SciPy. */
  python: string;
  /** Another peer's, which takes and gives the same. */
  script?: string;
  store: Store;
  corpus: Corpus;
  periods: Periods;
  /** Those left out are gensim's own defaults. */
  settings: Partial<Settings>;
  threads: number;
}

/** gensim cuts a longer line into sentences of this many words. */
const LINE_TOKENS = 10_000;

/** Trains gensim + Procrustes on exactly our tokens. Runs from the checkout's root. */
export async function trainGensim(
  job: GensimJob,
): Promise<{ timings: GensimTimings; embedding: Embedding }> {
  const folder = await mkdtemp(join(tmpdir(), "wordtide-gensim-"));
  const [texts, out] = [join(folder, "texts"), join(folder, "vectors")];
  try {
    await writeTokens(job, texts);
    const { dimensions, window, negatives, minCount, passes, subsampling, seed } = job.settings;
    const options = Object.entries({
      ...{ dim: dimensions, window, negatives, "min-count": minCount },
      ...{ passes, subsampling, seed, threads: job.threads },
    }).flatMap(([name, value]) => (value === undefined ? [] : [`--${name}=${value}`]));
    const script = [job.script ?? "bench/gensim_procrustes.py", texts, out, ...options];
    const { stdout } = await promisify(execFile)(job.python, script);
    return { timings: JSON.parse(stdout), embedding: await readVectors(job, out) };
  } finally {
    await rm(folder, { recursive: true });
  }
}

// Ids stand for the words, which may hold spaces.
async function writeTokens({ store, corpus, periods }: GensimJob, folder: string): Promise<void> {
  await mkdir(folder);
  for (const chunk of corpus.chunks) {
    const ids = await readTokens(store, chunk.key);
    const texts = periods.periods.map(() => "");
    for (const { document, start, end } of chunk.spans) {
      const period = periods.periodOf[document];
      if (period < 0) continue;
      for (let from = start; from < end; from += LINE_TOKENS) {
        const line = ids.subarray(from, Math.min(end, from + LINE_TOKENS)).join(" ");
        texts[period] += `${line.replaceAll(`${BREAK}`, "\n")}\n`;
      }
    }
    for (const [period, text] of texts.entries())
      await appendFile(join(folder, `${periods.periods[period].label}.txt`), text);
  }
}

async function readVectors({ corpus, periods }: GensimJob, folder: string): Promise<Embedding> {
  const embedding: Embedding = { dimensions: 0, words: corpus.words, aligned: true, periods: [] };
  for (const period of periods.periods) {
    const text = await readFile(join(folder, `${period.label}.txt`), "utf8");
    const [header, ...rows] = text.trim().split("\n");
    const dimensions = (embedding.dimensions = Number(header.split(" ")[1]));
    const words = new Int32Array(rows.length);
    const vectors = new Float32Array(rows.length * dimensions);
    rows.forEach((line, row) => {
      const [word, ...values] = line.split(" ").map(Number);
      words[row] = word;
      vectors.set(values, row * dimensions);
    });
    const [counts, stable] = [new Uint32Array(rows.length), new Uint8Array(rows.length)];
    embedding.periods.push({ ...period, words, counts, stable, vectors });
  }
  return embedding;
}
