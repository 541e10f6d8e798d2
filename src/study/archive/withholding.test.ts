import fc from "fast-check";
import { expect, test } from "vitest";
import { OVER_TIME } from "../../analyses/change/comparison";
import { inMemory, tinyEncoder } from "../../analyses/contexts/encoder/test-encoder";
import { inputFiles } from "../../corpus/test-corpus";
import { range } from "../../numeric/indices";
import { seededRandom } from "../../numeric/random";
import { memoryStudy } from "../memory-study";
import { unlessUnsuited } from "./preparation";
import { reopened } from "./test-copies";
import { entriesOf } from "./test-entries";

const WORDS = `${"the of and to in is that ".repeat(15)}hope fear`
  .split(" ")
  .concat(
    [..."bcdfghklm"].flatMap((first) =>
      ["ar", "el", "ot", "ux", "ib", "om"].map((rest) => first + rest),
    ),
  );
const SETTINGS = { method: "compass", dimensions: 8, passes: 1, iterations: 1 };

// Each marker starts with letters of its own, since a classifier may hold a word in pieces.
const SECRETS = {
  excluded: { path: "open/zqxvname 1912.txt", word: "zqxvword" },
  filtered: { path: "shut/zqwjname 1921.txt", word: "zqwjword" },
  removed: { path: "open/zqkhname 1903.txt", word: "zqkhword" },
};
// "terrified" is in the lexicon. The year has no other text.
const TINY = { path: "open/zqtyname 1931.txt", text: "Zqtyword terrified the bar and the cel." };

/** What a user may do, in any order. */
const STEPS = {
  train: async ({ training }) => training.run(await training.create({ settings: SETTINGS })),
  exclude: ({ corpus, study }) =>
    corpus.setDivision({ ...study.manifest.division, excluded: [SECRETS.excluded.path] }),
  remove: ({ corpus }) => corpus.remove([SECRETS.removed.path]),
  async explore({ study, epochs, dating, changes, close, texts }) {
    study.host.encoder = async () => inMemory(tinyEncoder());
    const asked = [epochs.timeline(), epochs.emotions("all"), dating.date("the bar of hope")];
    const terms = ["zqtyword", "zqxvword", "zqxv*", "zqxvword the", "bar NEAR zqxvword"];
    if ((await study.corpus()).words.includes("zqkhword")) terms.push("zqkhword");
    for (const term of terms) asked.push(epochs.series({ term }));
    for (const { id } of study.manifest.models)
      asked.push(
        changes.list(id, OVER_TIME),
        close.rowsFor({ model: id }, ["zqxvword", "zqkhword", "bar"], "tiny"),
        texts.evidence({ model: id }, "bar"),
      );
    await Promise.all(asked.map(unlessUnsuited));
  },
};

async function studyAfter(steps, uses, seed) {
  const random = seededRandom(seed);
  const prose = (length, marker = "", times = 0) =>
    range(0, length)
      .map((at) =>
        at % 3 === 0 && at < 3 * times ? marker : WORDS[Math.floor(random() * WORDS.length)],
      )
      .join(" ");
  const contents = { [TINY.path]: TINY.text };
  for (const year of range(1900, 1930)) contents[`open/zqopname ${year}.txt`] = prose(400);
  for (const { path, word } of Object.values(SECRETS)) contents[path] = prose(400, word, uses);
  const services = memoryStudy();
  const { corpus, study, notebook } = services;
  await corpus.add(inputFiles(contents), { phrases: ["zqwjword the"] });
  await corpus.setDivision({ years: 10, filters: { folder: ["open"] } });
  await notebook.annotate("bar", { text: "zqnote" });
  await study.update((manifest) => ({
    ...manifest,
    concepts: [{ name: "zqconcept", words: ["bar", "cel"] }],
  }));
  for (const step of steps) await STEPS[step](services);
  return services;
}

/** The markers' first letters, with the entry that holds each. */
async function tracesIn({ archive }, options) {
  const entries = await entriesOf(await archive.blob(options));
  const marks = /zq(?:xv|wj|kh|ty|op|no|co)|terrified/gi;
  const found = entries.flatMap(([name, bytes]) =>
    (Buffer.from(bytes).toString("latin1").match(marks) ?? []).map(
      (mark) => `${mark.toLowerCase()} in ${name}`,
    ),
  );
  return [...new Set(found)];
}

test("no copy has a trace of what it leaves out, whatever was done first", async () => {
  const steps = ["train", "train", "exclude", "remove", "explore", "explore"];
  const check = async (order, uses, seed) => {
    const services = await studyAfter(order, uses, seed);
    expect(await tracesIn(services, { kind: "shared", notes: false })).toEqual([]);
    const reader = await reopened(services, { kind: "shared" });
    expect(await reader.epochs.timeline()).toEqual(await services.epochs.timeline());
    expect((await reader.dating.date("the bar of hope")).known).toBe(4);
    const named = await tracesIn(services, { kind: "shared", names: true });
    expect(
      named.filter((trace) => !/^(zq(op|ty) in .*\/documents\/|zq(no|co) in wordtide)/.test(trace)),
    ).toEqual([]);
    expect(named.length).toBeGreaterThan(2);

    const backedUp = await tracesIn(services, {});
    expect(backedUp.filter((trace) => trace.startsWith("zqkh"))).toEqual([]);
    expect(backedUp.filter((trace) => /^zqxv in sources.texts/.test(trace))).toHaveLength(1);
  };
  const orders = fc.shuffledSubarray(steps, { minLength: steps.length });
  await fc.assert(fc.asyncProperty(orders, fc.constantFrom(1, 6, 120), fc.nat(), check), {
    seed: 1,
    numRuns: 4,
    endOnFailure: true,
    examples: [
      [["train", "explore", "exclude", "remove", "train", "explore"], 120, 1],
      [["exclude", "remove", "explore"], 6, 1],
    ],
  });
}, 60_000);

test("a tiny document's common words are tied neither to it nor to its year", async () => {
  const reader = await reopened(await studyAfter(["train"], 1, 1), { kind: "shared", names: true });
  const spread = await reader.texts.evidence({ model: reader.study.model().id }, "bar");
  expect(spread.map(({ uses, largest }) => [uses > 0, largest !== undefined])).toEqual([
    ...range(0, 3).map(() => [true, true]),
    [false, false],
  ]);
  const { dates, notices } = await reader.epochs.timeline();
  expect(dates.at(-1).to).toBe(1929);
  expect(notices).toContain("Left out for having only a few lines of text: 1931.");
});

test("a timeline that follows a concept outlasts the concept", async () => {
  const owner = await studyAfter([], 1, 1);
  await owner.epochs.chooseTerms("terms", "@zqconcept\nhope");
  expect((await owner.epochs.timeline()).terms).toEqual(["@zqconcept", "hope"]);
  const reader = await reopened(owner, { kind: "shared", notes: false });
  expect((await reader.epochs.timeline()).terms).toEqual(["bar, cel", "hope"]);
});

test("in a backup, a model that learnt from a removed file keeps its vectors and other passages", async () => {
  const owner = await studyAfter(["train", "remove"], 6, 1);
  const restored = await reopened(owner, {});
  const { id } = owner.study.model();
  const seen = async ({ study }) => {
    const text = await study.text(id);
    const quotations = await text.quote(await text.uses(study.query(text, "bar")), 5);
    const { words, periods, dimensions } = await study.embedding(id);
    const row = periods[0].words.indexOf(words.indexOf("gom"));
    const vector = periods[0].vectors.slice(row * dimensions, (row + 1) * dimensions);
    return {
      periods: text.periods,
      vector,
      quotations: quotations.map((one) => ({ ...one, source: one.source.split("/").at(-1) })),
    };
  };
  const before = await seen(owner);
  const quotations = before.quotations.filter(({ source }) => !source.includes("zqkh"));
  expect(quotations.length).toBeLessThan(before.quotations.length);
  expect(await seen(restored)).toEqual({ ...before, quotations });
});
