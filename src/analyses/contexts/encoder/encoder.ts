import type { Tokenizer } from "@huggingface/tokenizers";
import { LRUCache } from "lru-cache";
import { scan } from "../../../corpus/text/scan";
import type { Text } from "../../../corpus/text/text";
import type { Uses } from "../../../corpus/text/uses";
import { groupBy, range } from "../../../numeric/indices";
import { normaliseRow, rowOf, type Rows, zeroRows } from "../../../numeric/rows";
import type { EncoderFile, EncoderFiles, EncoderIdentity } from "../../../ports/encoder-files";
import { InputError } from "../../../ports/input-error";
import type { Lane, Pool } from "../../../ports/pool";
import type { Task } from "../../../ports/task";
import type { EncoderJobs } from "./jobs";
import type { Batch } from "./network";
import { openTensors } from "./safetensors";
import { type Marked, tokensOf } from "./tokens";
import { CONFIG, type Config, packWeights, type Weights } from "./weights";

/** Words read on each side of a use. */
const REACH = 12;
/** A tenth of a second's work, whose tokens stay in the processor's cache. */
const BATCH_PASSAGES = 8;
/** The vocabulary's rows may take 400 MB, so they are read in blocks as they are needed. */
const BLOCK_ROWS = 32;
const KEPT_BLOCKS = 2000;
const KEPT_PASSAGES = 30_000;
const LONGEST_JSON = 64 << 20;

async function readJson(file: EncoderFile): Promise<object> {
  if (file.size > LONGEST_JSON) throw new InputError(`${file.name} is larger than 64 MB.`);
  const text = new TextDecoder().decode(await file.read(0, file.size));
  try {
    return JSON.parse(text);
  } catch {
    throw new InputError(`${file.name} is not JSON, or is cut short.`);
  }
}

async function readConfig(file: EncoderFile): Promise<Config> {
  const { data, error } = CONFIG.safeParse(await readJson(file));
  if (data) return data;
  const setting = error.issues[0].path.join(".");
  throw new InputError(
    `${file.name} is not of a BERT encoder that Wordtide can run: see its "${setting}".`,
  );
}

async function readTokenizer(file: EncoderFile): Promise<Tokenizer> {
  const json = await readJson(file);
  const { Tokenizer } = await import("@huggingface/tokenizers");
  try {
    const tokenizer = new Tokenizer(json, {});
    if (tokenizer.encode("").ids.length === 2) return tokenizer;
  } catch {
    // Its own errors name neither the file nor what is wrong with it.
  }
  throw new InputError(`${file.name} is not the tokenizer of a BERT encoder.`);
}

/** A transformer as a source of points. Passages become tokens here, and workers do the rest. */
export class Encoder {
  private readonly known = new LRUCache<string, Float32Array>({ max: KEPT_PASSAGES });

  private constructor(
    readonly identity: EncoderIdentity,
    private readonly pool: Pool<EncoderJobs>,
    private readonly tokenizer: Tokenizer,
    private readonly weights: Weights,
    private readonly blocks: LRUCache<number, Float32Array>,
  ) {}

  static async open(files: EncoderFiles, pool: Pool<EncoderJobs>): Promise<Encoder> {
    const config = await readConfig(files.config);
    const model = await openTensors(files.model);
    const adapter = files.adapter && (await openTensors(files.adapter));
    const weights = await packWeights(config, model, adapter);
    const tokenizer = await readTokenizer(files.tokenizer);
    const { vocab_size: tokens, hidden_size: width } = config;
    for (const id of tokenizer.get_vocab(true).values())
      if (id >= tokens)
        throw new InputError(`${files.tokenizer.name} has more tokens than the model knows.`);
    const blocks = new LRUCache<number, Float32Array>({
      max: KEPT_BLOCKS,
      ignoreFetchAbort: true,
      fetchMethod: (block) =>
        model.read(
          "embeddings.word_embeddings.weight",
          [tokens, width],
          [block * BLOCK_ROWS, Math.min(tokens, (block + 1) * BLOCK_ROWS)],
        ),
    });
    await blocks.forceFetch(0);
    return new Encoder(files.identity, pool, tokenizer, weights, blocks);
  }

  /** One row of length 1 for each use, in their order. What else is read makes no difference. */
  async points(text: Text, uses: Uses, task?: Task): Promise<Rows> {
    return this.read(await text.quote(uses, REACH), task);
  }

  /** A passage that was lately read is not read again. */
  async read(passages: Marked[], task?: Task): Promise<Rows> {
    const width = this.weights.head?.outputs ?? this.weights.width;
    const points = zeroRows(passages.length, width);
    const fill = (rows: number[], vector: Float32Array): void => {
      for (const row of rows) {
        rowOf(points, row).set(vector);
        normaliseRow(points, row);
      }
    };
    const keys = passages.map(({ before, match, after }) => JSON.stringify([before, match, after]));
    const unread = [...groupBy(keys.keys(), (row) => keys[row])].filter(([key, rows]) => {
      const vector = this.known.get(key);
      if (vector) fill(rows, vector);
      return !vector;
    });
    await scan(
      this.pool,
      {
        label: "Reading closely",
        batches: range(0, Math.ceil(unread.length / BATCH_PASSAGES)).map((batch) =>
          unread.slice(batch * BATCH_PASSAGES, (batch + 1) * BATCH_PASSAGES),
        ),
        job: (lane, batch) =>
          this.encode(
            lane,
            batch.map(([, [row]]) => passages[row]),
          ),
        gather: (all, batch) =>
          batch.forEach(([key, rows], row) => {
            const vector = all.slice(row * width, (row + 1) * width);
            this.known.set(key, vector);
            fill(rows, vector);
          }),
      },
      task,
    );
    return points;
  }

  private async encode(lane: Lane<EncoderJobs>, passages: Marked[]): Promise<Float32Array> {
    const { digest, name } = this.identity;
    const batch = await this.embed(passages);
    const values =
      (await lane.encode(digest, batch)) ?? (await lane.encode(digest, batch, this.weights))!;
    if (values.every(Number.isFinite)) return values;
    throw new InputError(`The encoder "${name}" has weights that are not numbers.`);
  }

  private async embed(passages: Marked[]): Promise<Batch> {
    const { width } = this.weights;
    const spans = passages.map((passage) => tokensOf(this.tokenizer, passage));
    const ids = spans.flatMap(({ ids }) => ids);
    const embeddings = new Float32Array(ids.length * width);
    const rows = ids.map(async (id, row) => {
      const block = await this.blocks.forceFetch(Math.floor(id / BLOCK_ROWS));
      const from = (id % BLOCK_ROWS) * width;
      embeddings.set(block.subarray(from, from + width), row * width);
    });
    await Promise.all(rows);
    return { spans, embeddings };
  }
}
