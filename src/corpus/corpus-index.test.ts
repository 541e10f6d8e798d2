import { expect, test } from "vitest";
import { memoryStore } from "../ports/memory-store";
import { loadIndex, saveIndex } from "./corpus-index";

const KEYS =
  "name file text date from to month facets party tokens unknown part family key spans document start end offset".split(
    " ",
  );

test("an index comes back whole from several pages", async () => {
  const [date, facets] = [{ from: -44, to: -44, month: 3 }, { party: "é" }];
  const documents = Array.from({ length: 70_000 }, (_, at) => ({
    ...{ name: `\ufeffa\n${at}`, file: `${at % 3}`, text: 2 ** 52 + at, date, facets },
    ...{ tokens: at, unknown: at % 5, ...(at % 7 === 0 && { part: at + 1, family: 0 }) },
  }));
  const span = (document) => ({
    document,
    start: 1,
    end: 2,
    from: 3,
    to: 4,
    offset: document ** 2,
  });
  const chunks = [0, 1].map((half) => ({
    ...{ key: "a", layout: "b", block: "c" },
    spans: documents.map((_, at) => span(at)).slice(half * 100),
  }));
  const index = { id: "a", words: "the\ntide", documents, chunks };
  const store = memoryStore();
  await saveIndex(store, index);
  expect(await store.list("")).toHaveLength(4);
  const back = await loadIndex(store, "a");
  for (const part in index)
    expect(JSON.stringify(back[part], KEYS) === JSON.stringify(index[part], KEYS)).toBe(true);
});
