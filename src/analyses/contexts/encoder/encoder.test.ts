import { describe, expect, it } from "vitest";
import { diagonalOf, dotRows, products, rowOf, stack } from "../../../numeric/rows";
import { inlinePool } from "../../../ports/pool";
import awkward from "./awkward-passages.json";
import { Encoder } from "./encoder";
import { encoderJobs } from "./jobs";
import { openTensors } from "./safetensors";
import { inMemory, tinyEncoder } from "./test-encoder";
// From encoders/recipe/reference.py, on a folder of tinyEncoder()'s files.
import fromPyTorch from "./tiny-vectors.json";

const open = (files = tinyEncoder(), threads = 1) =>
  Encoder.open(inMemory(files), inlinePool(encoderJobs, threads));
const bytesOf = (text) => new TextEncoder().encode(text);

function edited(name, change) {
  const files = tinyEncoder();
  const json = JSON.parse(new TextDecoder().decode(files[name]));
  return { ...files, [name]: bytesOf(JSON.stringify({ ...json, ...change })) };
}

describe("an encoder", () => {
  it("agrees with PyTorch on accents, emoji, long words and text without spaces", async () => {
    const points = await (await open()).read(awkward);
    const cosines = diagonalOf(products(stack(fromPyTorch), points));
    expect(cosines).toHaveLength(awkward.length);
    expect(Math.min(...cosines)).toBeGreaterThan(0.998);
  });

  it("gives a passage the same point whatever is read with it, on any number of workers", async () => {
    const together = await (await open(undefined, 3)).read([...awkward, ...awkward.toReversed()]);
    for (const [row, passage] of awkward.entries()) {
      const { values } = await (await open()).read([passage]);
      expect(rowOf(together, row)).toEqual(values);
      expect(rowOf(together, 2 * awkward.length - 1 - row)).toEqual(values);
    }
  });

  it("reads a use that leaves no token, and one in a vast passage", async () => {
    const vast = "z,".repeat(50_000);
    const points = await (
      await open()
    ).read([
      { before: "", match: "\u200b", after: "" },
      { before: "a ", match: "\u0301", after: "" },
      { before: vast, match: vast, after: vast },
    ]);
    for (const row of [0, 1, 2]) expect(dotRows(points, row, points, row)).toBeCloseTo(1);
  });

  it("works without an adapter", async () => {
    const files = tinyEncoder();
    delete files["adapter.safetensors"];
    expect((await (await open(files)).read(awkward)).width).toBe(32);
  });

  it("stops when cancelled", async () => {
    const stop = new AbortController();
    const reading = (await open()).read(awkward, {
      signal: stop.signal,
      onProgress: () => stop.abort(),
    });
    await expect(reading).rejects.toThrow(/abort/i);
  });

  it.each([
    [edited("config.json", { model_type: "gpt2" }), /config.json .* "model_type"/],
    [edited("config.json", { intermediate_size: 64 }), /model.safetensors holds .* another size/],
    [edited("config.json", { num_hidden_layers: 3 }), /model.safetensors has no tensor/],
    [edited("config.json", { num_hidden_layers: 1e6 }), /too large/],
    [edited("config.json", { vocab_size: 10 }), /tokenizer.json has more tokens/],
    [edited("tokenizer.json", { model: null }), /tokenizer.json is not the tokenizer/],
    [{ ...tinyEncoder(), "config.json": bytesOf("{") }, /config.json is not JSON/],
    ...[3, 100, -1].map((end) => [
      { ...tinyEncoder(), "model.safetensors": tinyEncoder()["model.safetensors"].slice(0, end) },
      /model.safetensors is not a safetensors file, or is cut short/,
    ]),
  ])("refuses a wrong file by name (%#)", async (files, message) => {
    await expect(open(files)).rejects.toThrow(message);
  });

  it("reads 16-bit floats", async () => {
    const tensor = (dtype, from) => ({ dtype, shape: [3], data_offsets: [from, from + 6] });
    const head = bytesOf(JSON.stringify({ half: tensor("F16", 0), brain: tensor("BF16", 6) }));
    const values = new Uint8Array(Uint16Array.of(0x3c00, 0xc500, 1, 0x3f80, 0xc0a0, 0).buffer);
    const file = Uint8Array.of(head.length, 0, 0, 0, 0, 0, 0, 0, ...head, ...values);
    const { read } = await openTensors(
      inMemory({ ...tinyEncoder(), "model.safetensors": file }).model,
    );
    expect([...(await read("half", [3]))]).toEqual([1, -5, 2 ** -24]);
    expect([...(await read("brain", [3]))]).toEqual([1, -5, 0]);
  });
});
