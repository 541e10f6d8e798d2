import { expect, test, vi } from "vitest";
import { testFiles } from "../../corpus/test-corpus";
import { spaceOf } from "../../model/word-space";
import { seededRandom } from "../../numeric/random";
import { loadDawn } from "../../platform/node/dawn";
import { memoryStore } from "../../ports/memory-store";
import { inlinePool } from "../../ports/pool";
import { createJobs } from "../../study/jobs";
import { newManifest } from "../../study/manifest";
import { OpenStudy } from "../../study/open-study";
import { createServices } from "../../study/services";

const TOPICS = [
  "ship sail mast deck rope anchor harbour tide keel oar helm crew".split(" "),
  "plough seed barn wheat field harvest cattle fence hay sickle mill farmer".split(" "),
];
const settings = { dimensions: 8, passes: 8, iterations: 1, subsampling: 1 };

function decade(year) {
  const random = seededRandom(year);
  const sentences = Array.from({ length: 30 }, (_, index) =>
    Array.from({ length: 30 }, () => TOPICS[index % 2][Math.floor(random() * 12)]).join(" "),
  );
  return [year, sentences.join(". ")];
}

/** A study whose host keeps the devices that it hands out. */
async function studyWithGpu() {
  const dawn = await loadDawn();
  const devices = [];
  const requestAdapter = async () => {
    const adapter = await dawn.requestAdapter();
    const requestDevice = adapter.requestDevice.bind(adapter);
    adapter.requestDevice = async (descriptor) => {
      devices.push(await requestDevice(descriptor));
      return devices.at(-1);
    };
    return adapter;
  };
  const store = memoryStore();
  const host = {
    store,
    pool: inlinePool(() => createJobs(store)),
    gpu: async () => ({ requestAdapter }),
  };
  const services = createServices(new OpenStudy(host, newManifest("Ships and farms")));
  await services.corpus.add(testFiles([decade(1900), decade(1910)]));
  return { ...services, devices };
}

test("a run whose device is destroyed goes on from its checkpoint on WebAssembly, and says so", async () => {
  const { training, study, devices } = await studyWithGpu();
  const model = await training.create({ settings, backend: "webgpu" });
  let onGpu;
  training.watch((status) => {
    if (status?.history.at(-1)?.stage !== "unconstrained" || onGpu) return;
    onGpu = structuredClone(status.history);
    devices.at(-1).destroy();
  });
  await training.run(model);

  const { backend, history, notices } = study.model(model).training;
  expect(backend).toBe("wasm");
  expect(notices).toContainEqual(expect.stringMatching(/GPU failed.*WebAssembly/));
  // The pooled model is the GPU's, and no iteration is lost or counted twice.
  const pooled = onGpu.filter(({ stage }) => stage === "pooled");
  expect(history.slice(0, pooled.length)).toEqual(pooled);
  expect(history.slice(pooled.length).map(({ stage, number }) => `${stage} ${number}`)).toEqual([
    "unconstrained 1",
    "unconstrained 2",
    "unconstrained 3",
    "hard 1",
    "soft 1",
  ]);
  const space = spaceOf(await study.embedding(model));
  for (const period of [0, 1]) {
    expect(TOPICS[0]).toEqual(
      expect.arrayContaining(space.neighbours("ship", period, 8).map(({ word }) => word)),
    );
  }
});

test("a run that is cut while refining ends as an unbroken one", async () => {
  const request = { settings: { ...settings, iterations: 3 }, backend: "webgpu" };
  const { training, study } = await studyWithGpu();
  const whole = await training.create(request);
  await training.run(whole);

  const cut = await training.create(request);
  training.watch((status) => {
    if (status?.state === "running" && status.history.at(-1)?.stage === "soft") training.pause();
  });
  void training.run(cut);
  await vi.waitUntil(() => study.model(cut).training.history.at(-1)?.stage === "soft", 60_000);
  const reopened = createServices(new OpenStudy(study.host, study.manifest));
  await reopened.training.run(cut);
  expect(await reopened.study.embedding(cut)).toEqual(await study.embedding(whole));
});
