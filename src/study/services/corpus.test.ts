import { expect, test } from "vitest";
import { inputFiles } from "../../corpus/test-corpus";
import { readTokens } from "../../corpus/text/chunks";
import { Text } from "../../corpus/text/text";
import { tidyCorpora } from "../corpus-upkeep";
import { memoryStudy } from "../memory-study";

const FILES = { "1850.txt": "The tide turned.", "1861.txt": "The tide ran out.\n\nA new tide." };

async function studyOf(contents, options) {
  const services = memoryStudy(options);
  await services.corpus.add(inputFiles(contents));
  return services;
}

const summary = async (corpus, word = "tide") =>
  (await corpus.count([word])).map(({ label, documents, tokens, counts }) =>
    [label, documents, tokens, ...counts].join(" "),
  );

test("counts by period, and follows choices without the files", async () => {
  const { corpus } = await studyOf(FILES);
  expect(await summary(corpus, "Tide")).toEqual(["1850s 1 3 1", "1860s 1 7 2"]);
  await corpus.choose({ splitAtBlankLines: true, phrases: ["the tide"] });
  await corpus.setDivision({ years: 50 });
  expect(await summary(corpus, "the tide")).toEqual(["1850-1899 3 8 2"]);
});

test("the corpus does not depend on the number of workers", async () => {
  const text = (seed) =>
    Array.from({ length: 50_000 }, (_, at) => `a-long-word-${(at * at * seed) % 4999}`).join(" ");
  const contents = {
    "1850.txt": text(1),
    "1860.txt": text(2),
    "1870.txt": "well-\nknown",
    "1880.txt": `${text(3)} well-known`,
  };
  const [one, many] = await Promise.all(
    [1, 5].map(async (threads) => {
      const { study } = await studyOf(contents, { threads });
      const { words, counts, documents, chunks } = await study.corpus();
      const entries = await Promise.all(
        chunks.map(async (chunk) => (await readTokens(study.store, chunk.key)).join()),
      );
      return {
        words,
        counts: counts.join(),
        documents,
        entries,
        spans: chunks.map(({ spans }) => spans),
      };
    }),
  );
  expect(many).toEqual(one);
});

test("a duplicate counts once, at its earliest date, and a file dropped twice is held once", async () => {
  const { corpus } = await studyOf({ ...FILES, "1840.txt": "The tide turned.\r\n" });
  const { files } = await corpus.add(
    inputFiles({ "1840.txt": "The tide turned.", "1861.txt": "Another tide." }),
  );
  expect(files.map(({ path }) => path)).toEqual([
    "1840.txt",
    "1850.txt",
    "1861 (b).txt",
    "1861.txt",
  ]);
  // The new 1861.txt replaces the old one, until both are asked for.
  expect(await summary(corpus)).toEqual(["1840s 1 3 1", "1860s 1 2 1"]);
  await corpus.correct([{ path: "1861 (b).txt", choices: { replaced: false } }]);
  expect(await summary(corpus)).toEqual(["1840s 1 3 1", "1860s 2 9 3"]);
});

test("a date and an encoding can be given afterwards", async () => {
  const { corpus } = await studyOf({
    "letter.txt": "tide",
    "1850.txt": Buffer.from("\x93Caf\xe9\x94 tide", "latin1"),
  });
  await expect(corpus.count([])).rejects.toThrow("no dated texts");
  expect(await corpus.previewEncodings("1850.txt", ["windows-1252", "utf-8"])).toEqual([
    "“Café” tide",
    null,
  ]);
  await expect(corpus.correct([{ path: "letter.txt", choices: { date: "soon" } }])).rejects.toThrow(
    "no certain year",
  );
  await corpus.correct([
    { path: "letter.txt", choices: { date: "2 April 1873" } },
    { path: "1850.txt", choices: { encoding: "windows-1252" } },
  ]);
  expect(await summary(corpus, "café")).toEqual(["1850s 1 2 1", "1870s 1 1 0"]);
});

test("a metadata table may come before its texts", async () => {
  const { corpus } = await studyOf({
    "list.csv": "id,year,title\nletter,1853,A letter on the turning of the tide",
  });
  await corpus.add(inputFiles({ "letter.txt": "High tide" }));
  expect(await summary(corpus)).toEqual(["1850s 1 2 1"]);
});

test("a model's corpus outlives its files, and goes when the model does", async () => {
  const { corpus, study } = await studyOf(FILES);
  const trained = await study.corpus();
  const withModels = (models) => study.update((manifest) => ({ ...manifest, models }));
  await withModels([{ id: "a", training: { corpus: trained.id } }]);
  await corpus.choose({ keepCase: true });
  await corpus.remove(Object.keys(FILES));
  expect(await study.store.list("corpora/")).toHaveLength(
    (await study.store.list(`corpora/${trained.id}/`)).length,
  );
  const text = new Text(study.pool, study.store, trained, { years: 10 });
  expect((await text.quote(text.usesAt([{ chunk: 0, position: 2 }]), 1))[0].match).toBe("turned");
  await withModels([]);
  await tidyCorpora(study);
  expect([
    ...(await study.store.list("corpora/")),
    ...(await study.store.list("sources/texts/")),
  ]).toEqual([]);
});

test.each(["is cancelled", "finds the store full", "fills the store at last"])(
  "a change that %s leaves the study as it was",
  async (how) => {
    const { corpus, study } = await studyOf(FILES);
    const before = [study.manifest, await study.store.list("")];
    const stop = new AbortController();
    const onProgress = () => {
      if (how === "is cancelled") stop.abort();
    };
    const { store } = study.host;
    const { put } = store;
    const isRefused = (key) =>
      how === "finds the store full" || (how === "fills the store at last" && /report$/.test(key));
    store.put = (key, bytes) =>
      isRefused(key) ? Promise.reject(new Error("The store is full.")) : put(key, bytes);
    await expect(
      corpus.add(
        inputFiles({ "1870.txt": "tide ".repeat(200_000) }),
        {},
        { signal: stop.signal, onProgress },
      ),
    ).rejects.toThrow(/aborted|full/);
    expect([study.manifest, await study.store.list("")]).toEqual(before);
  },
);

test("a removal can be undone, with the dates that the user gave", async () => {
  const { corpus, study } = await studyOf({ ...FILES, "letter.txt": "The tide is high." });
  await corpus.correct([{ path: "letter.txt", choices: { date: "1875" } }]);
  const before = await summary(corpus);
  await corpus.remove([...Object.keys(FILES), "letter.txt"]);
  expect(await study.store.list("sources/texts/")).toEqual([]);
  await corpus.undoRemoval();
  expect(await summary(corpus)).toEqual(before);
});

test("a filter on a folder keeps its documents, and says what it does to new ones", async () => {
  const { corpus, study } = await studyOf({
    "press/times/1850.txt": "The tide turned.",
    "press/star/1861.txt": "The tide ran out.",
  });
  await corpus.setDivision({ years: 10, filters: { folder: ["times"] } });
  const added = await corpus.add(inputFiles({ "letters/1872.txt": "A new tide." }));
  expect(await summary(corpus)).toEqual(["1850s 1 3 1"]);
  expect(added.filteredOut).toEqual({ documents: 1, values: { "folder 2": [""] } });

  await corpus.remove(["letters/1872.txt"]);
  expect(study.manifest.division.filters).toEqual({ folder: ["times"] });
  await corpus.remove(["press/star/1861.txt"]);
  expect(await summary(corpus)).toEqual(["1850s 1 3 1"]);
});

test("a filter stays in sight when its facet has gone", async () => {
  const { corpus } = await studyOf({
    ...FILES,
    "metadata.csv": "file,genre\n1850.txt,letter\n1861.txt,novel",
  });
  const division = { years: 10, filters: { genre: ["novel"] } };
  await corpus.setDivision(division);
  await corpus.remove(["metadata.csv"]);
  expect(await corpus.overview(division)).toMatchObject({
    facets: [{ name: "genre" }],
    filtered: { documents: 2, tokens: 10 },
  });
});

test("any row can be left out, is listed so, and stays out when it is split", async () => {
  const { corpus, documents } = await studyOf({
    "rows.csv":
      'year,paper,text\n1850,Times,The tide turned.\n1851,Star,"A tide.\n\nA new tide."\n1852,Sun,No tide.',
  });
  await corpus.setDivision({ years: 10, filters: { paper: ["Times", "Star"] } });
  await documents.exclude({ text: "star", leftOutOnly: false });
  await corpus.choose({ splitAtBlankLines: true });
  const { rows } = await documents.list({ text: "", leftOutOnly: true });
  expect(rows.map(({ omission }) => omission)).toEqual(["excluded", "excluded", "filtered"]);
  await documents.exclude([rows[0].name], false);
  expect(await summary(corpus)).toEqual(["1850s 2 5 2"]);
});

test("a study that is closed while reading knows it, and no other does", async () => {
  const { corpus, study } = await studyOf(FILES);
  const stop = new AbortController();
  let during;
  const onProgress = () => ((during = study.manifest.unread), stop.abort());
  const adding = corpus.add(
    inputFiles({ "1872.txt": "Tide." }),
    {},
    { signal: stop.signal, onProgress },
  );
  await expect(adding).rejects.toThrow();
  expect([during, study.manifest.unread]).toEqual([1, undefined]);
});
