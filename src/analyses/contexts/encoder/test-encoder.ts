import { range } from "../../../numeric/indices";
import { seededRandom } from "../../../numeric/random";
import { type EncoderFiles, encoderOf } from "../../../ports/encoder-files";

const [WIDTH, WIDE, LAYERS, PLACES, RANK] = [32, 48, 2, 128, 8];
const LETTERS = [..."abcdefghijklmnopqrstuvwxyz0123456789"];

type Tensor = [name: string, shape: number[], spread: number, mean?: number];

const json = (value: unknown): Uint8Array => new TextEncoder().encode(JSON.stringify(value));

function safetensors(tensors: Tensor[], seed: number): Uint8Array {
  const random = seededRandom(seed);
  const values: number[] = [];
  const header = tensors.map(([name, shape, spread, mean = 0]) => {
    const start = 4 * values.length;
    for (let left = shape[0] * (shape[1] ?? 1); left > 0; left--)
      values.push(mean + spread * (2 * random() - 1));
    return [name, { dtype: "F32", shape, data_offsets: [start, 4 * values.length] }];
  });
  const head = json(Object.fromEntries(header));
  const bytes = new Uint8Array(8 + head.length + 4 * values.length);
  new DataView(bytes.buffer).setUint32(0, head.length, true);
  bytes.set(head, 8);
  bytes.set(new Uint8Array(Float32Array.from(values).buffer), 8 + head.length);
  return bytes;
}

/** The files of a tiny BERT with seeded weights. It knows these words, and spells out any other. */
export function tinyEncoder(words: string[] = []): Record<string, Uint8Array> {
  const special = ["[PAD]", "[UNK]", "[CLS]", "[SEP]"];
  const tokens = [
    ...new Set([...special, ".", ",", ...LETTERS, ...LETTERS.map((l) => `##${l}`), ...words]),
  ];
  const norm = (name: string): Tensor[] => [
    [`${name}.LayerNorm.weight`, [WIDTH], 0.2, 1],
    [`${name}.LayerNorm.bias`, [WIDTH], 0.1],
  ];
  const matrices = range(0, LAYERS).flatMap((layer) =>
    Object.entries({
      "attention.self.query": [WIDTH, WIDTH, 0.2],
      "attention.self.key": [WIDTH, WIDTH, 0.2],
      "attention.self.value": [WIDTH, WIDTH, 0.7],
      "attention.output.dense": [WIDTH, WIDTH, 0.7],
      "intermediate.dense": [WIDE, WIDTH, 0.3],
      "output.dense": [WIDTH, WIDE, 0.3],
    }).map(([name, [outputs, inputs, spread]]) => {
      return { name: `encoder.layer.${layer}.${name}`, outputs, inputs, spread };
    }),
  );
  const model: Tensor[] = [
    ["embeddings.word_embeddings.weight", [tokens.length, WIDTH], 1],
    ["embeddings.position_embeddings.weight", [PLACES, WIDTH], 0.2],
    ["embeddings.token_type_embeddings.weight", [2, WIDTH], 0.1],
    ...norm("embeddings"),
    ...matrices.flatMap(({ name, outputs, inputs, spread }): Tensor[] => [
      [`${name}.weight`, [outputs, inputs], spread],
      [`${name}.bias`, [outputs], 0.05],
      ...(name.endsWith("output.dense") ? norm(name.replace(".dense", "")) : []),
    ]),
  ];
  const adapter: Tensor[] = [
    ...matrices.flatMap(({ name, outputs, inputs }): Tensor[] => [
      [`${name}.lora_A.weight`, [RANK, inputs], 0.2],
      [`${name}.lora_B.weight`, [outputs, RANK], 0.2],
    ]),
    ["head.weight", [12, WIDTH], 0.3],
    ["head.bias", [12], 0.1],
  ];
  return {
    "config.json": json({
      ...{ model_type: "bert", hidden_act: "gelu", hidden_size: WIDTH, intermediate_size: WIDE },
      ...{ num_attention_heads: 2, num_hidden_layers: LAYERS, vocab_size: tokens.length },
      ...{ type_vocab_size: 2, max_position_embeddings: PLACES },
    }),
    "tokenizer.json": json({
      added_tokens: [],
      normalizer: {
        type: "BertNormalizer",
        clean_text: true,
        handle_chinese_chars: true,
        strip_accents: null,
        lowercase: true,
      },
      pre_tokenizer: { type: "BertPreTokenizer" },
      post_processor: { type: "BertProcessing", cls: ["[CLS]", 2], sep: ["[SEP]", 3] },
      decoder: null,
      model: {
        ...{ type: "WordPiece", unk_token: "[UNK]", continuing_subword_prefix: "##" },
        max_input_chars_per_word: 100,
        vocab: Object.fromEntries(tokens.map((token, id) => [token, id])),
      },
    }),
    "model.safetensors": safetensors(model, 1),
    "adapter.safetensors": safetensors(adapter, 2),
  };
}

export function inMemory(files: Record<string, Uint8Array>, name = "tiny"): EncoderFiles {
  return encoderOf(
    { name },
    Object.entries(files).map(([name, bytes]) => ({
      name,
      size: bytes.length,
      sha256: bytes.length.toString(16).padStart(8, "0"),
      read: async (position, length) => bytes.slice(position, position + length),
    })),
  );
}
