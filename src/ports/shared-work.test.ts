import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { SharedWork } from "./shared-work";

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

function endless() {
  const runs = [];
  const run = (task) => new Promise((resolve) => runs.push({ task, resolve }));
  return { runs, run };
}

test("askers share one run and its progress, and one may cancel without the other", async () => {
  const [works, { runs, run }, first] = [new SharedWork(4), endless(), new AbortController()];
  const heard = [];
  const cancelled = works.get("a", run, { signal: first.signal }).catch(({ name }) => name);
  const kept = works.get("a", run, { onProgress: ({ done }) => heard.push(done) });
  first.abort();
  await vi.runAllTimersAsync();
  runs[0].task.onProgress({ task: "", done: 0.5 });
  runs[0].resolve(7);
  expect([await cancelled, await kept, heard, runs.length]).toEqual(["AbortError", 7, [0.5], 1]);
  expect(runs[0].task.signal.aborted).toBe(false);
});

test("a run that nobody waits for is stopped, and starts afresh when asked for again", async () => {
  const [works, { runs, run }, asker] = [new SharedWork(4), endless(), new AbortController()];
  works.get("a", run, { signal: asker.signal }).catch(() => undefined);
  asker.abort();
  await vi.runAllTimersAsync();
  expect(runs[0].task.signal.aborted).toBe(true);
  void works.get("a", run);
  await vi.runAllTimersAsync();
  expect(runs).toHaveLength(2);
});
