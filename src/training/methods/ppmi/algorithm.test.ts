import { expect, test, vi } from "vitest";
import { testFiles } from "../../../corpus/test-corpus";
import { seededRandom } from "../../../numeric/random";
import { memoryStudy } from "../../../study/memory-study";
import { heldBytes } from "../../cooccurrence/plan";

vi.mock("../../cooccurrence/plan", { spy: true });

const random = seededRandom(1);
const TEXTS = [1850, 1860, 1870].map((year) => [
  year,
  Array.from({ length: 900 }, () => "abcdefghijklmnopqrst"[Math.floor(20 * random() ** 2)]).join(
    " ",
  ),
]);

test("periods that do not fit together take turns, and a stop keeps those that are done", async () => {
  const { corpus, training, study } = memoryStudy({ threads: 2 });
  await corpus.add(testFiles(TEXTS));
  const create = () => training.create({ settings: { method: "ppmi", dimensions: 8 } });
  const together = await create();
  await training.run(together);

  heldBytes.mockReturnValue(300e6);
  const inTurns = await create();
  const stop = vi.fn().mockImplementationOnce(() => training.stop());
  training.watch((status) => status?.history.length === 8 && stop());
  await training.run(inTurns);
  expect(study.model(inTurns).ready).toBe(false);
  await training.run(inTurns);
  const stages = study.model(inTurns).training.history.map(({ stage }) => stage[0]);
  expect(stages.join("")).toBe("ccffffcffff");
  expect(await study.embedding(inTurns)).toEqual(await study.embedding(together));
});
