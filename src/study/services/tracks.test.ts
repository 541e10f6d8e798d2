import { describe, expect, test } from "vitest";
import { inputFiles } from "../../corpus/test-corpus";
import { range } from "../../numeric/indices";
import { seededRandom } from "../../numeric/random";
import { memoryStudy } from "../memory-study";

const TOPICS = ["sea", "war", "law", "art"];

describe.each(["stable", "align"])("in a model of the method %s", async (method) => {
  const random = seededRandom(1);
  // "high tide" moves from the sea to the law, though both its words stand everywhere.
  // "mast" is a word of the sea for the Whigs, and of war for the Tories.
  const files = range(0, 160).map((index) => {
    const [topic, year] = [TOPICS[index % 4], index < 80 ? 1850 : 1950];
    const party = index % 8 < 4 ? "Whig" : "Tory";
    const words = [..."abcdefghij"].map((end) => topic + end).concat("high,", ",tide");
    if (topic === (year === 1850 ? "sea" : "law")) words.push("high tide");
    if (topic === (party === "Whig" ? "sea" : "war")) words.push("mast");
    const text = range(0, 300)
      .map(() => words[Math.floor(random() * words.length)])
      .join(" ");
    return {
      name: `${index.toString(4).replace(/./g, (digit) => "abcd"[digit])} ${year}.txt`,
      party,
      text,
    };
  });
  const { corpus, training, words } = memoryStudy();
  await corpus.add(
    inputFiles({
      ...Object.fromEntries(files.map(({ name, text }) => [name, text])),
      "metadata.csv": `file,party\n${files.map(({ name, party }) => `${name},${party}`).join("\n")}`,
    }),
  );
  const model = await training.create({
    settings: { method, dimensions: 16, passes: 5, iterations: 2, subsampling: 1 },
  });
  await training.run(model);
  const topicsNear = async (query, scope) =>
    (await words.overview({ model, scope }, [query])).rows.map(({ neighbours }) =>
      [
        ...new Set(
          neighbours
            .slice(0, 5)
            .filter(({ word }) => word !== "mast")
            .map(({ word }) => word.slice(0, 3)),
        ),
      ].join(),
    );

  test("a phrase has neighbours of its own in each period", async () => {
    expect(await words.find({ model }, "High Tide")).toMatchObject({
      kind: "phrase",
      vectors: "inferred",
    });
    expect(await topicsNear("high tide")).toEqual(["sea", "law"]);
  });

  test("a word has the neighbours of its uses in the scope", async () => {
    expect(await topicsNear("mast", { facets: { party: ["Whig"] } })).toEqual(["sea", "sea"]);
    expect(await topicsNear("mast", { facets: { party: ["Tory"] } })).toEqual(["war", "war"]);
  });

  test("whole periods keep their trained vectors, and a pattern has the mean of its words'", async () => {
    expect((await words.find({ model, scope: { from: 1900 } }, "arta")).vectors).toBe("trained");
    expect(await topicsNear("arta", { from: 1900 })).toEqual(["", "art"]);
    expect(await words.find({ model }, "art*")).toMatchObject({
      vectors: "mean",
      matches: { all: 10 },
    });
  });
});
