import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Command } from "commander";
import { afterAll, expect, test, vi } from "vitest";
import { range } from "../../numeric/indices";
import { seededRandom } from "../../numeric/random";
import { readDisk } from "../../platform/node/read-disk";
import { memoryStudy } from "../../study/memory-study";
import { addEpochsCommand } from "./epochs";

const folder = mkdtempSync(join(tmpdir(), "epochs-"));
afterAll(() => rmSync(folder, { recursive: true }));
function file(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

// A third of the vocabulary is replaced in 1915, and "happy" gives way to "afraid".
const random = seededRandom(1);
const wordFor = (index) => `w${[...String(index)].map((digit) => "abcdefghij"[digit]).join("")}`;
mkdirSync(join(folder, "texts"));
for (const year of range(1900, 1930)) {
  const [first, mood] = year < 1915 ? [0, "happy nation"] : [50, "afraid nations"];
  const phrases = range(0, 1000).map((at) => {
    const word = wordFor(first + Math.floor(150 * random()));
    return `${["the", "of", "and", "to", "in"][at % 5]} ${word} ${random() < 0.03 ? mood : ""}`;
  });
  file(`texts/${year}.txt`, phrases.join(" "));
}

async function epochs(...args) {
  const program = new Command().exitOverride();
  const withStudy = (_, work) => work(memoryStudy({ readDisk }));
  addEpochsCommand(program, { withStudy, readDisk });
  const [out, err] = [process.stdout, process.stderr].map((stream) =>
    vi.spyOn(stream, "write").mockReturnValue(true),
  );
  try {
    await program.parseAsync(["epochs", join(folder, "texts"), ...args], { from: "user" });
    const [printed, notices] = [out, err].map(({ mock }) =>
      mock.calls.map(([text]) => text).join(""),
    );
    return { printed, notices };
  } finally {
    vi.restoreAllMocks();
  }
}

test("gives the boundary as a table, as CSV and as JSON", async () => {
  expect((await epochs()).printed).toMatch(/1900–1914.*\n.*1915–1929[^]*1915 +break/);
  expect((await epochs("--csv")).printed).toMatch(/^year,kind,share.*\s+1915,break,.*\s*$/);
  const { epochs: found } = JSON.parse((await epochs("--json", "--from", "1905")).printed);
  expect(found).toMatchObject([
    { from: 1905, to: 1914 },
    { from: 1915, to: 1929 },
  ]);
});

test("follows a list, tests a pattern, and counts emotions near terms", async () => {
  const terms = file("terms.txt", "happy nation\nafraid\nwb*\nzeppelin");
  const near = ["--english", "--near", "nation*", "--near", "natoin"];
  const { printed, notices } = await epochs(
    "--json",
    "--terms",
    terms,
    "--test",
    "nation*",
    "--minus",
    "nations",
    ...near,
  );
  const { terms: followed, tests, emotions } = JSON.parse(printed);
  expect(followed).toBe(3);
  expect(tests.spans.map(({ mean }) => mean > 0)).toEqual([true, false]);
  expect(emotions.epochs.map(({ shares }) => [shares.joy, shares.fear])).toEqual([
    [0.5, 0],
    [0, 0.5],
  ]);
  expect(notices).toMatch(/zeppelin[^]*natoin/);
});

test("says what it leaves out of a lexicon, and refuses what makes no sense", async () => {
  const { notices } = await epochs("--lexicon", file("own.csv", "happy,joy\nnation,pride"));
  expect(notices).toContain("“pride” (1 word)");
  await expect(epochs("--minus", "war")).rejects.toThrow("--minus needs --test");
  await expect(epochs("--from", "1950")).rejects.toThrow("no texts in the years");
  await expect(epochs("--test", "zeppelin")).rejects.toThrow("never used");
});
