import { expect, test } from "vitest";
import { version } from "../../../package.json";
import { DEFAULT_CHOICES } from "../../corpus/choices";
import { inputFiles } from "../../corpus/test-corpus";
import { range } from "../../numeric/indices";
import { seededRandom } from "../../numeric/random";
import { reopened } from "../archive/test-copies";
import { memoryStudy } from "../memory-study";
import { describeMethods } from "./paragraph";

const decades = (...starts) =>
  starts.map((from) => ({
    label: `${from}s`,
    from,
    to: from + 9,
    documents: 5,
    tokens: from * 10,
  }));
const settings = {
  method: "stable",
  dimensions: 96,
  window: 5,
  negatives: 7,
  minCount: 4,
  passes: 3,
  subsampling: 1e-4,
  iterations: 30,
  seed: 12345,
};
const training = {
  version: "0.0.9",
  division: { years: 10 },
  settings,
  backend: "wasm",
  threads: 2,
  history: [{ stage: "hard" }, { stage: "soft" }, { stage: "soft" }],
  ending: "converged",
};

function methods(model, comparisons = []) {
  const whole = { name: "Mine", periods: decades(1840, 1850, 1860, 1870), ...model };
  const none = { count: 0, names: [], rules: [] };
  const account = { excluded: none, straddling: 0, phrases: none, merges: none };
  const corpus = model.training && { choices: DEFAULT_CHOICES, account };
  return describeMethods({ name: "Speeches", model: whole, corpus, comparisons });
}

test("states the corpus, periods, settings, seed and version", () => {
  const { paragraph, references } = methods({ training });
  for (const fact of [
    "74,200 words in 20 documents",
    "4 periods (1840s to 1870s), of 18,400 to 18,700 words each",
    "Wordtide 0.0.9 (WebAssembly, 2 threads; seed 12345)",
    "96 dimensions, a window of 5 words, 7 negative samples, a subsampling threshold of 0.0001",
    "converged after 2 soft iterations",
  ])
    expect(paragraph).toContain(fact);
  expect(references.map((work) => work.split(",")[0])).toEqual(["Lin", "Mikolov"]);
});

test("owns up to gaps and an early stop", () => {
  const { paragraph } = methods({
    periods: decades(1840, 1850, 1900, 1910),
    training: { ...training, ending: "stopped" },
  });
  for (const fact of ["1840s, 1850s, 1900s and 1910s", "stopped early"])
    expect(paragraph).toContain(fact);
});

test("cites the method and the analyses that were used, and no others", () => {
  const aligned = { ...training, settings: { ...settings, method: "align" } };
  const { paragraph, references } = methods({ training: aligned }, [{ kind: "time" }]);
  expect(paragraph).not.toContain("soft");
  expect(references.map((work) => work.split(",")[0])).toEqual([
    "Benjamini",
    "Hamilton",
    "Mikolov",
    "Rodriguez",
  ]);
});

test("claims no training for imported vectors", () => {
  const { paragraph, references } = methods({});
  expect(paragraph).toContain(`imported (“Mine”) and explored with Wordtide ${version}`);
  expect(references).toEqual([]);
});

test("tells what the choices did to the texts, and which tests were run", async () => {
  const random = seededRandom(1);
  const words = [..."bcdfghklm"].flatMap((first) =>
    [..."aeiouy"].flatMap((v) => [first + v + "r", first + v + "t"]),
  );
  const prose = () =>
    range(0, 300)
      .map(() => words[Math.floor(random() * words.length)])
      .join(" ");
  const parties = ["Whig", "Whig", "", "", "Tory"];
  const rows = range(0, 60).map(
    (at) => `${1900 + (at >> 1)},${parties[at % 5]},civil war to-day ${prose()}`,
  );
  rows.push(`1905-1915,Whig,${prose()}`, `1906,Tory,corn laws ${prose()}`, `1950,Whig,${prose()}`);
  rows.push(`${rows[10]} bar`);
  const owner = memoryStudy();
  const { corpus, training, changes, epochs, methods } = owner;
  await corpus.add(inputFiles({ "rows.csv": ["date,party,text", ...rows].join("\n") }), {
    phrases: ["civil war", "corn laws", "cold war"],
    merges: [{ kind: "words", from: ["to-day"], to: "today" }],
  });
  const excluded = ["rows.csv, row 2", "gone.txt"];
  await corpus.setDivision({ years: 10, to: 1929, filters: { party: ["Whig", ""] }, excluded });
  const model = await training.create({ settings: { dimensions: 8, passes: 1, iterations: 1 } });
  await training.run(model);
  await changes.list(model, { kind: "periods", periods: [0, 2] });
  await changes.list(model, { kind: "groups", facet: "party", values: ["Whig", ""] });
  await epochs.choose({ procedure: "paper", to: 1925 });
  await epochs.timeline();

  const facts = [
    "whose party is Whig or not given, which leaves out 13.",
    "1 document from after 1929, 1 near duplicate of documents that it keeps and 1 document whose dates span several periods",
    "1 phrase were joined (“civil war”)",
    "1 rule (“to-day” as “today”)",
    "between the 1900s and the 1920s",
    "whose party is Whig and those where it is not given",
    "over 26 years with text (1900–1925). A boundary was placed after each span",
  ];
  const { paragraph } = await methods.describe(model);
  for (const fact of [...facts, "1 document by choice (rows.csv, row 2)"])
    expect(paragraph).toContain(fact);
  const shared = await (await reopened(owner, { kind: "shared" })).methods.describe(model);
  for (const fact of [...facts, "1 document by choice,"]) expect(shared.paragraph).toContain(fact);
});
