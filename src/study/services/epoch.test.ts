import { gzipSync } from "fflate";
import { readFile } from "node:fs/promises";
import { beforeAll, describe, expect, test } from "vitest";
import { CATEGORIES } from "../../analyses/epochs/emotions/lexicon";
import { simulatedTable } from "../../analyses/epochs/simulation";
import { divide } from "../../corpus/periods";
import { testFiles } from "../../corpus/test-corpus";
import { range } from "../../numeric/indices";
import { seededRandom } from "../../numeric/random";
import { reopened } from "../archive/test-copies";
import { memoryStudy } from "../memory-study";

const file = (path, content) => ({ path, data: new Blob([content]) });
const wordFor = (index) => `w${[...String(index)].map((digit) => "abcdefghij"[digit]).join("")}`;

async function studyOf(texts, threads = 1) {
  const services = memoryStudy({ threads });
  await services.corpus.add(testFiles(texts), { keepDuplicates: true });
  return services;
}

const sharedCopy = (services) => reopened(services, { kind: "shared" });

/** Words drawn from 200, starting at `first`. */
function prose(words, first, random) {
  return range(0, words)
    .map(() => wordFor(first + Math.floor(200 * random())))
    .join(" ");
}

describe("the sample", () => {
  const services = memoryStudy();
  beforeAll(async () => {
    const zip = await readFile("src/corpus/generated/state-of-the-union.zip");
    await services.corpus.add([file("sample.zip", zip)]);
  }, 120_000);

  test("divides after the Civil War, in the New Deal and under Reagan", async () => {
    const years = (await services.epochs.boundaries()).map(({ year }) => year);
    expect(years.length).toBeLessThanOrEqual(9);
    for (const [from, to] of [
      [1866, 1870],
      [1933, 1940],
      [1981, 1985],
    ])
      expect(years.filter((year) => year >= from && year <= to)).toHaveLength(1);
  });

  test("emotions tell its epochs at twice the random baseline", async () => {
    const { squares, bestGuess, randomBaseline } = (await services.epochs.emotions("all")).accuracy;
    for (const runs of [squares, bestGuess])
      expect(runs.reduce((a, b) => a + b) / runs.length).toBeGreaterThan(2 * randomBaseline);
  });

  test("a shared copy keeps what was computed, and says what needs the texts", async () => {
    const [timeline, emotions] = [
      await services.epochs.timeline(),
      await services.epochs.emotions("all"),
    ];
    const { epochs } = await sharedCopy(services);
    expect(await epochs.timeline()).toEqual(timeline);
    expect(await epochs.emotions("all")).toEqual(emotions);
    expect(await epochs.series({ term: timeline.terms[0] })).toHaveLength(timeline.dates.length);
    await expect(epochs.series({ term: "civil war" })).rejects.toThrow(/needs the texts/);
  });

  test.each([
    { from: 1900, to: 1990 },
    { from: undefined, to: undefined },
  ])("its epochs become the next model's periods, in the years %o", async (years) => {
    await services.epochs.choose(years);
    await services.epochs.adoptAsPeriods();
    const { periods } = divide(await services.study.corpus(), services.study.manifest.division);
    const { epochs } = await services.epochs.timeline();
    expect(periods.map(({ from, tokens }) => [from, tokens])).toEqual(
      epochs.map(({ from, words }) => [from, words]),
    );
    expect(periods.at(-1).to).toBe(epochs.at(-1).to);
  });
});

describe("series", () => {
  const texts = [
    [1900, "The civil war and the war of words."],
    [1901, "A constructor is civil."],
    [1901, "War is over."],
    [1904, "It is peace in the article."],
  ];

  test("are shares of content words, with gaps, and no phrase crosses a document", async () => {
    const { epochs } = await studyOf(texts);
    const values = async (query) =>
      (await epochs.series(query)).map(({ from, value }) => [from, Math.round(value)]);
    expect(await values({ term: " WAR" })).toEqual([
      [1900, 50],
      [1901, 33],
      [1904, 0],
    ]);
    expect(await values({ term: "Civil  war" })).toEqual([
      [1900, 25],
      [1901, 0],
      [1904, 0],
    ]);
    expect(await values({ term: "constructor", minus: "peace" })).toEqual([
      [1900, 0],
      [1901, 33],
      [1904, -50],
    ]);
    await expect(epochs.series({ term: "article 5" })).rejects.toThrow(/not counted/);
  });

  test("of a pattern, a list, a concept or a NEAR agree with the counts of the word page", async () => {
    const { epochs, corpus, study } = await studyOf([...texts, [1905, "Civil, war. Wars of art."]]);
    await corpus.setDivision({ years: 1 });
    const concepts = [{ name: "strife", words: ["war", "civil war"] }];
    await study.update((manifest) => ({ ...manifest, concepts }));
    const content = [4, 3, 2, 4];
    for (const term of ["civil war", "war*", "*ce", "art, peace", "@strife", "war NEAR/1 civil"]) {
      const uses = (await epochs.series({ term })).map(
        ({ value }, at) => (value * content[at]) / 100,
      );
      expect(uses.map(Math.round)).toEqual(
        (await corpus.count([term])).map(({ counts }) => counts[0]),
      );
    }
    await epochs.chooseTerms("terms", "* war*\n*ce\n@strife\nwar NEAR/1 civil");
    expect((await epochs.timeline()).terms).toEqual(["war*", "*ce", "@strife", "war NEAR/1 civil"]);
  });

  test("can be cancelled", async () => {
    const { epochs } = await studyOf(texts);
    const stop = new AbortController();
    const task = { signal: stop.signal, onProgress: () => stop.abort() };
    await expect(epochs.series({ term: "civil war" }, task)).rejects.toThrow(/abort/);
  });

  test("a pasted list is tidied, and its unused terms are named", async () => {
    const { epochs } = await studyOf(texts);
    await epochs.chooseTerms("terms", '1. War\r\n"civil war", war; __proto__\n\n- zeppelin');
    const { terms, notices } = await epochs.timeline();
    expect(terms).toEqual(["war", "civil war"]);
    expect(notices.join(" ")).toMatch(/needs 4 years.*left out \(2\): __proto__, zeppelin/);
    await epochs.chooseTerms("terms", "zeppelin");
    await expect(epochs.timeline()).rejects.toThrow(/None of the terms/);
    expect(await epochs.boundaries()).toEqual([]);
  });

  test("spans that overlap are not compared", async () => {
    const { epochs } = await studyOf(texts);
    const { lines } = await epochs.tests({ term: "war" }, [
      { from: 1900, to: 1901 },
      { from: 1901, to: 1904 },
    ]);
    expect(lines[0]).toMatchObject({
      test: "Welch",
      p: null,
      reading: expect.stringMatching(/share some years/),
    });
    expect(new Set(lines.map(({ test }) => test)).size).toBe(6);
  });
});

describe("one file a decade", () => {
  const decades = (textOf) => range(0, 6).map((i) => [`${1900 + 10 * i}s`, textOf(i)]);

  test("gets a boundary between files, tested on their parts, whatever the number of workers", async () => {
    const random = seededRandom(1);
    const texts = decades((i) => prose(5000, i < 4 ? 0 : 60, random));
    const timeline = await (await studyOf(texts)).epochs.timeline();
    expect(timeline.boundaries).toMatchObject([{ year: 1940, kind: "untested" }]);
    expect(timeline.boundaries[0].positives.welch / timeline.terms.length).toBeGreaterThan(0.35);
    expect(timeline.notices.join()).toMatch(/Dates by year would/);
    expect(await (await studyOf(texts, 3)).epochs.timeline()).toEqual(timeline);
  });

  test("gets none where each file only joins a few long works", async () => {
    const random = seededRandom(2);
    const work = () => prose(1200, Math.floor(80 * random()), random);
    const { epochs } = await studyOf(decades(() => range(0, 4).map(work).join(" ")));
    expect(await epochs.boundaries()).toEqual([]);
  });
});

describe("emotions", () => {
  const lexicon = file("own.csv", "glad,joy\nglad,positive\nskräck,fear\n");
  const swedish = [
    [1900, "Det är krig och han är glad men hon är inte så glad och det är skräck."],
    [1901, "Och det är en skräck att krig är krig."],
  ];
  const usesOf = ({ uses }) =>
    Object.fromEntries(CATEGORIES.flatMap((name, i) => (uses[i] ? [[name, uses[i]]] : [])));

  test("the English lexicon is not applied to another language unless the user says so", async () => {
    const { epochs } = await studyOf(swedish);
    await expect(epochs.emotions("all")).rejects.toThrow(/do not look English/);
    await epochs.choose({ forceEnglish: true });
    expect(usesOf((await epochs.emotions("all")).byDate[0])).toEqual({ joy: 2, positive: 2 });
  });

  test("are counted anywhere or within five words of a term, once each", async () => {
    const { epochs } = await studyOf(swedish);
    await epochs.useLexicon(lexicon);
    const { byDate } = await epochs.emotions("all");
    expect(byDate.map(usesOf)).toEqual([{ joy: 2, positive: 2, fear: 1 }, { fear: 1 }]);
    expect(byDate[0].shares).toBeNull();
    await epochs.chooseTerms("near", "krig");
    expect((await epochs.emotions("near")).byDate.map(usesOf)).toEqual([
      { joy: 1, positive: 1 },
      { fear: 1 },
    ]);
    const words = await epochs.emotionWords("all", { from: 1900, to: 1901 });
    expect(words[CATEGORIES.indexOf("fear")]).toEqual([{ word: "skräck", uses: 2 }]);
  });

  test("have shares only from twenty uses, and a misspelt term is named", async () => {
    const { epochs } = await studyOf([[1900, swedish[0][1].repeat(7)], swedish[1]]);
    await epochs.useLexicon(lexicon);
    const { byDate, notices } = await epochs.emotions("all");
    expect(byDate.map(({ shares }) => shares?.[CATEGORIES.indexOf("joy")])).toEqual([
      0.4,
      undefined,
    ]);
    expect(notices).toEqual([expect.stringMatching(/1 of the 2 dates/)]);
    expect(await epochs.place("all", "Så glad, så glad!")).toMatchObject({ words: 2, squares: 0 });
    await epochs.chooseTerms("near", "krig, frde");
    expect((await epochs.emotions("near")).notices[0]).toMatch(/Never used.*frde/);
  });

  test("a user's lexicon stays out of a shared copy", async () => {
    const services = await studyOf(swedish);
    await services.epochs.useLexicon(lexicon);
    await services.epochs.timeline();
    const before = await services.study.store.list("results/");
    await services.epochs.emotions("all");
    expect(await services.study.store.list("results/")).toEqual(before);
    await expect((await sharedCopy(services)).epochs.emotions("all")).rejects.toThrow(
      /shared study/,
    );
  });
});

describe("Google Books Ngram files", () => {
  const years = range(1969, 2009);
  const { counts } = simulatedTable({
    process: "white noise",
    years: 40,
    terms: 100,
    seed: 1,
    step: { year: 20, size: 6 },
  });
  const records = [
    ...range(0, 100).map((term) => [wordFor(term), (i) => Math.round(100 * counts[40 * term + i])]),
    ["War", () => 100],
    ["war", () => 300],
    ["war_NOUN", () => 300],
    ["cold war", (i) => 2 * i],
  ];
  const older = records
    .flatMap(([ngram, uses]) => years.map((year, i) => `${ngram}\t${year}\t${uses(i)}\t1\r\n`))
    .join("");
  const newer = records
    .map(([ngram, uses]) => [ngram, ...years.map((year, i) => `${year},${uses(i)},1`)].join("\t"))
    .join("\n");
  const totals = (last, separator = "\t") =>
    file(
      `totals-${last}.txt`,
      ` \t${range(1960, last + 1)
        .map((year) => `${year},100000000,9,9`)
        .join(separator)}\t`,
    );
  async function read(...files) {
    const services = memoryStudy();
    await services.epochs.useNgrams(files);
    return services;
  }

  test("both layouts give the same timeline, plain or gzipped", async () => {
    const timeline = await (await read(file("a.tsv", older), totals(2008, "\n"))).epochs.timeline();
    expect(timeline.boundaries).toMatchObject([{ year: 1989, kind: "break" }]);
    expect(timeline.dates).toHaveLength(40);
    const packed = file("1-00000.gz", gzipSync(new TextEncoder().encode(newer)));
    expect(await (await read(totals(2008), packed)).epochs.timeline()).toEqual(timeline);
  });

  test("letter cases are summed, tagged copies are not, and phrases are found", async () => {
    const services = await read(file("a", newer), totals(2008), totals(2019));
    expect((await services.epochs.series({ term: "war" }))[0].value).toBeCloseTo(4e-4, 10);
    expect((await services.epochs.series({ term: "Cold War" }))[5].value).toBeCloseTo(1e-5, 10);
    const { epochs } = await sharedCopy(services);
    expect((await epochs.timeline()).boundaries).toHaveLength(1);
    await expect(epochs.series({ term: "peace" })).rejects.toThrow(/Choose them again/);
  });

  test.each([
    ["no totals", () => [file("a", older)], /yearly totals/],
    ["another edition's totals", () => [file("a", older), totals(2019)], /different editions/],
    ["two layouts", () => [file("a", older), file("b", newer), totals(2008)], /use one of them/],
    ["a file twice", () => [file("a", older), file("b", older), totals(2008)], /b is a copy/],
    ["a damaged line", () => [file("a", `${older}war\t19`), totals(2008)], /a: Line 4161/],
    ["prose", () => [file("a", "It was a dark night.")], /None of the files/],
  ])("%s is refused with the cause", async (_, files, message) => {
    await expect(read(...files())).rejects.toThrow(message);
  });
});
