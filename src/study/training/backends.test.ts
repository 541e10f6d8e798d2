import { beforeEach, expect, test, vi } from "vitest";
import { testFiles } from "../../corpus/test-corpus";
import { measureSpeed } from "../../training/speed";
import { webgpuBackend } from "../../training/webgpu/backend";
import { memoryStudy } from "../memory-study";

vi.mock("../../training/speed");
vi.mock("../../training/webgpu/backend", { spy: true });
beforeEach(() => void vi.resetAllMocks());

const TEXT = "ship sail mast deck rope anchor ".repeat(50);

/** Its adapter has no `info`, as in older browsers. */
async function studyWith(adapter, remembered = new Map()) {
  const services = memoryStudy();
  Object.assign(services.study.host, {
    gpu: async () => ({ requestAdapter: async () => adapter }),
    memo: {
      get: async (key) => remembered.get(key),
      set: async (key, value) => void remembered.set(key, value),
    },
  });
  await services.corpus.add(testFiles([[1900, TEXT]]));
  return services;
}

function withSpeeds(speeds) {
  webgpuBackend.mockResolvedValue({ name: "webgpu", device: { destroy() {} } });
  measureSpeed.mockImplementation(async ({ name }) => ({
    wordsPerSecond: speeds[name],
    trained: 0,
  }));
}

test.each([
  ["webgpu", { wasm: 1, webgpu: 10 }],
  ["wasm", { wasm: 10, webgpu: 5 }],
])(
  "auto takes %s where it is faster, and the machine is timed only once",
  async (backend, speeds) => {
    withSpeeds(speeds);
    const remembered = new Map();
    for (let visit = 0; visit < 2; visit++) {
      const { training, study } = await studyWith({}, remembered);
      expect((await training.plan({})).backend).toBe(backend);
      expect(study.model(await training.create({})).training.backend).toBe(backend);
    }
    expect(measureSpeed).toHaveBeenCalledTimes(2);
  },
);

test("plans that overlap share one timing", async () => {
  withSpeeds({ wasm: 1 });
  const { training } = await studyWith(null);
  await Promise.all([8, 16, 24].map((dimensions) => training.plan({ settings: { dimensions } })));
  expect(measureSpeed).toHaveBeenCalledTimes(1);
});

test.each([{ isFallbackAdapter: true }, { info: { isFallbackAdapter: true } }])(
  "auto does not try the software adapter %j",
  async (adapter) => {
    withSpeeds({ wasm: 1, webgpu: 10 });
    expect((await (await studyWith(adapter)).training.plan({})).backend).toBe("wasm");
    expect(webgpuBackend).not.toHaveBeenCalled();
  },
);

test.each(["auto", "webgpu"])(
  "a GPU that fails while %s is planned leaves the run to WebAssembly",
  async (backend) => {
    measureSpeed.mockResolvedValue({ wordsPerSecond: 1, trained: 0 });
    const requestDevice = () => Promise.reject(new Error("no driver"));
    const { training, study } = await studyWith({ limits: {}, requestDevice });
    const notice = expect.stringMatching(/GPU failed.*no driver/);
    expect(await training.plan({ backend })).toMatchObject({ backend: "wasm", notice });
    const model = await training.create({ backend, settings: { dimensions: 8, iterations: 0 } });
    await training.run(model);
    expect(study.model(model).ready).toBe(true);
    expect(study.model(model).training.notices).toContainEqual(notice);
  },
);
