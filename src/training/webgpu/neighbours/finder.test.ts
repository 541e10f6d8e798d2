import { expect, test } from "vitest";
import { loadDawn } from "../../../platform/node/dawn";
import { CANDIDATES, NEIGHBOURS } from "../../backend";
import { similaritiesTo } from "../../reference";
import { randomMatrix, rowTask } from "../../test-tasks";
import { frequentWords } from "../../vocabulary";
import { testBackend } from "../test-backend";

const gpu = await loadDawn();
const STRIDE = 20;

async function open(start, tuning) {
  const task = rowTask(STRIDE);
  const periods = start.map(({ length }) =>
    frequentWords(new Uint32Array(length / STRIDE).fill(1), 1),
  );
  const backend = await testBackend(gpu, tuning, 2);
  const trainer = await backend.rows({ ...task, bags: { ...task.bags, text: [], periods } }, start);
  return { trainer, centre: task.centre };
}

function bruteForce(vectors, centre) {
  const lists = Array.from({ length: vectors.length / STRIDE }, (_, row) => {
    const cosines = similaritiesTo(row, vectors, centre);
    const others = [...cosines.keys()]
      .filter((other) => other !== row)
      .sort((a, b) => cosines[b] - cosines[a]);
    return Array.from({ length: NEIGHBOURS }, (_, k) => others[k] ?? -1);
  });
  return Int32Array.from(lists.flat());
}

test.each([
  {
    name: "several panels and slabs, an empty period and a tiny one",
    sizes: [260, 0, 5],
    tuning: { lanes: 1, tileBytes: 10_000 },
  },
  { name: "32 threads a row", sizes: [CANDIDATES + 9, 1], tuning: { lanes: 32 } },
])("equals brute force with $name", async ({ sizes, tuning }) => {
  const start = sizes.map((rows, period) => randomMatrix(rows, STRIDE, 20 + period));
  // Twins tie as everyone's neighbours, and the earlier comes first.
  start[0].copyWithin((sizes[0] - 1) * STRIDE, 0, STRIDE);
  const { trainer, centre } = await open(start, tuning);
  const expected = start.map((vectors) => bruteForce(vectors, centre));
  expect(await trainer.neighbours(true)).toEqual(expected);
  expect(await trainer.neighbours(false)).toEqual(expected);
});
