import { expect, test } from "vitest";
import { inputFiles } from "../../corpus/test-corpus";
import { reopened } from "../archive/test-copies";
import { memoryStudy } from "../memory-study";

const FILES = {
  "a 1851.txt": "The tide rose.\n\nTo-day the high tide fell.",
  "b 1862.txt": "A secret tide.\n\nAnother secret.",
};
const range = { start: 0, end: 9, context: 2 };

const CHANGES = [
  ["splitting", ({ corpus }) => corpus.choose({ splitAtBlankLines: true })],
  [
    "regrouping",
    ({ corpus, study }) => corpus.setDivision({ ...study.manifest.division, years: 50 }),
  ],
  [
    "merging",
    ({ corpus }) => corpus.choose({ merges: [{ kind: "words", from: ["to-day"], to: "today" }] }),
  ],
  ["adding", ({ corpus }) => corpus.add(inputFiles({ "A 1840.txt": "An earlier tide." }))],
  ["dropping again", ({ corpus }) => corpus.add(inputFiles(FILES))],
  ["removing", ({ corpus }) => corpus.remove(["b 1862.txt"])],
  ["dropping it back", ({ corpus }) => corpus.add(inputFiles(FILES))],
  ["joining", ({ corpus }) => corpus.choose({ splitAtBlankLines: false })],
];

test("a use is found again, and a left-out document stays out, whatever becomes of the corpus", async () => {
  let services = memoryStudy();
  await services.corpus.add(inputFiles(FILES));
  const { quotations } = await services.texts.passages(
    {},
    { query: "high tide", order: "date" },
    range,
  );
  await services.words.leaveOut("b 1862.txt");
  for (const [name, change] of CHANGES) {
    await change(services);
    services = await reopened(services, { kind: "backup" });
    expect(await services.texts.quote(undefined, quotations[0].id, 1), name).toMatchObject([
      { before: "the ", match: "high tide" },
    ]);
    expect((await services.texts.uses({}, ["secret"]))[0].filter(Boolean), name).toEqual([]);
  }
});
