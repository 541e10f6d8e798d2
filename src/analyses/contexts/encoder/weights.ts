import { z } from "zod";
import { InputError } from "../../../ports/input-error";
import { Kernel, type Linear } from "./kernel";
import type { Tensors } from "./safetensors";

/** Every worker holds all the layers. This admits BERT-base, at 85 million. */
const MOST_WEIGHTS = 100e6;

const size = z.int().positive();
export const CONFIG = z
  .object({
    model_type: z.literal("bert"),
    hidden_act: z.enum(["gelu", "gelu_new"]),
    position_embedding_type: z.literal("absolute").optional(),
    hidden_size: size,
    intermediate_size: size.multipleOf(8),
    num_attention_heads: size,
    num_hidden_layers: size,
    vocab_size: size,
    type_vocab_size: size,
    max_position_embeddings: size.min(128),
    layer_norm_eps: z.number().positive().default(1e-12),
  })
  .refine((config) => config.hidden_size % (16 * config.num_attention_heads) === 0, {
    path: ["num_attention_heads"],
  });

export type Config = z.infer<typeof CONFIG>;

export interface Norm {
  gains: number;
  biases: number;
}

export type Layer = Record<"query" | "key" | "value" | "mix" | "widen" | "narrow", Linear> &
  Record<"afterAttention" | "afterAll", Norm>;

/** The layers, packed for the kernel. The offsets hold once `memory` is a new kernel's first copy. */
export interface Weights {
  memory: Uint32Array;
  width: number;
  heads: number;
  epsilon: number;
  /** By place in a passage: what is added to the token there. */
  positions: number;
  first: Norm;
  layers: Layer[];
  /** From a word's last layer to its point. */
  head?: Linear;
}

/** An adapter holds B and A of W + BA for any of the matrices, and may end the model early. */
export async function packWeights(
  config: Config,
  model: Tensors,
  adapter?: Tensors,
): Promise<Weights> {
  const { hidden_size: width, intermediate_size: wide, num_hidden_layers } = config;
  const depth = Math.min(Number(adapter?.metadata.layers) || Infinity, num_hidden_layers);
  if (depth * width * (4 * width + 2 * wide) > MOST_WEIGHTS)
    throw new InputError(
      `This encoder is too large: its layers may have ${MOST_WEIGHTS / 1e6} million weights at most.`,
    );
  const kernel = new Kernel();
  const start = kernel.allocate(0);

  async function lowRank(name: string, outputs: number, inputs: number, rank: number) {
    const a = await adapter!.read(`${name}.lora_A.weight`, [rank, inputs]);
    const b = await adapter!.read(`${name}.lora_B.weight`, [outputs, rank]);
    if (rank % 8) throw new InputError("The rank of adapter.safetensors must be a multiple of 8.");
    const columns = a.map((_, at) => a[(at % rank) * inputs + Math.floor(at / rank)]);
    return kernel.multiply(kernel.pack(kernel.copy(b), outputs, rank), outputs, {
      ...kernel.pack(kernel.copy(columns), inputs, rank),
      ...{ inputs: rank, outputs: inputs, biases: kernel.copy(new Float32Array(inputs)) },
    });
  }

  async function linear(name: string, outputs: number, inputs: number, from = model) {
    const biases = kernel.copy(await from.read(`${name}.bias`, [outputs]));
    const packed = kernel.allocatePacked(outputs, inputs);
    const kept = kernel.allocate(0);
    const floats = kernel.copy(await from.read(`${name}.weight`, [outputs, inputs]));
    const rank = adapter?.shape(`${name}.lora_A.weight`)?.[0];
    if (rank) kernel.run.add(floats, await lowRank(name, outputs, inputs, rank), outputs * inputs);
    kernel.pack(floats, outputs, inputs, packed);
    kernel.freeFrom(kept);
    return { ...packed, inputs, outputs, biases };
  }

  const norm = async (name: string): Promise<Norm> => ({
    gains: kernel.copy(await model.read(`${name}.LayerNorm.weight`, [width])),
    biases: kernel.copy(await model.read(`${name}.LayerNorm.bias`, [width])),
  });

  const layers: Layer[] = [];
  while (layers.length < depth) {
    const layer = `encoder.layer.${layers.length}`;
    layers.push({
      query: await linear(`${layer}.attention.self.query`, width, width),
      key: await linear(`${layer}.attention.self.key`, width, width),
      value: await linear(`${layer}.attention.self.value`, width, width),
      mix: await linear(`${layer}.attention.output.dense`, width, width),
      afterAttention: await norm(`${layer}.attention.output`),
      widen: await linear(`${layer}.intermediate.dense`, wide, width),
      narrow: await linear(`${layer}.output.dense`, width, wide),
      afterAll: await norm(`${layer}.output`),
    });
  }
  const table = (name: string, rows: number): Promise<Float32Array> =>
    model.read(`embeddings.${name}_embeddings.weight`, [rows, width]);
  const types = await table("token_type", config.type_vocab_size);
  const places = await table("position", config.max_position_embeddings);
  const positions = kernel.copy(places.map((value, at) => value + types[at % width]));
  const first = await norm("embeddings");
  const points = adapter?.shape("head.weight")?.[0] ?? 0;
  if (points % 4) throw new InputError("The head of adapter.safetensors must have 4n rows.");
  const head = points ? await linear("head", points, width, adapter) : undefined;
  const { num_attention_heads: heads, layer_norm_eps: epsilon } = config;
  const memory = kernel.integers(start, (kernel.allocate(0) - start) / 4).slice();
  return { memory, width, heads, epsilon, positions, first, layers, head };
}
