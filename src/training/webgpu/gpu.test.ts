import { expect, test, vi } from "vitest";
import { loadDawn } from "../../platform/node/dawn";
import { DeviceError } from "../backend";
import { randomMatrix, rowTask, skipGramTask, text, WORDS } from "../test-tasks";
import { testBackend } from "./test-backend";

const gpu = await loadDawn();
const task = skipGramTask(8, 5);
const weights = { words: randomMatrix(WORDS, 8, 1), contexts: randomMatrix(WORDS, 8, 2) };
const round = { text, seed: 1, rateFrom: 0.05, rateTo: 0.01, measured: true };

test("a device destroyed under a round rejects it and every later call", async () => {
  const backend = await testBackend(gpu);
  const trainer = await backend.skipGram(task, weights);
  const { queue } = backend.device;
  const submit = queue.submit.bind(queue);
  queue.submit = (commands) => {
    submit(commands);
    queueMicrotask(() => backend.device.destroy());
  };
  await expect(trainer.train(round)).rejects.toThrow(DeviceError);
  await expect(trainer.read("words")).rejects.toThrow(DeviceError);
  await expect(backend.skipGram(task, weights)).rejects.toThrow(DeviceError);
  await trainer.release();
});

test("a refused command is the device's fault and gives no stale weights; a worker's failure is not", async () => {
  const backend = await testBackend(gpu);
  const created = vi.spyOn(backend.device, "createBuffer");
  const trainer = await backend.skipGram(task, weights);
  const { value: lastBuffer } = created.mock.results.at(-1);

  const unreadable = { ...round, text: [{ ...text[0], key: "missing" }] };
  await expect(trainer.train(unreadable)).rejects.not.toBeInstanceOf(DeviceError);
  expect(await trainer.train(round)).toBeGreaterThan(0);

  lastBuffer.destroy();
  await expect(trainer.train(round)).rejects.toThrow(DeviceError);
  await expect(trainer.read("words")).rejects.toThrow(DeviceError);
});

test("a failed allocation rejects", async () => {
  const backend = await testBackend(gpu);
  const { device } = backend;
  const create = device.createBuffer.bind(device);
  device.createBuffer = (descriptor) => create({ ...descriptor, size: 2 ** 40 });
  await expect(backend.skipGram(task, weights)).rejects.toThrow(DeviceError);
});

test("contexts in more slabs than a shader can bind are refused", async () => {
  const rows = { ...rowTask(8), stride: 256, contexts: new Float32Array(4096 * 256) };
  const start = rows.bags.periods.map(({ words }) => new Float32Array(words.length * 256));
  const backend = await testBackend(gpu, { tileBytes: 4096 * 16 });
  await expect(backend.rows(rows, start)).rejects.toThrow(
    new DeviceError("The model is too large for this GPU's buffers."),
  );
});
