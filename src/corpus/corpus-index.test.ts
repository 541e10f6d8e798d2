import { expect, test } from "vitest";
import { memoryStore } from "../ports/memory-store";
import { loadIndex, saveIndex } from "./corpus-index";
import { inColumns } from "./listed-index";

test("an index comes back whole from several pages", async () => {
  const date = { from: -44, to: -44, month: 3 };
  const documents = Array.from({ length: 70_000 }, (_, at) => ({
    ...{ name: `\ufeffa\n${at % 2 ? "0" : ""}${at + 1}`, file: `${at % 3}`, text: 2 ** 52 + at },
    ...{ date, tokens: at, unknown: at % 5, facets: { party: `é${at}` } },
    ...(at % 7 === 0 && { part: at + 1, family: 0 }),
  }));
  const span = (document) => ({
    document,
    start: 1,
    end: 2,
    from: 3,
    to: 4,
    offset: document ** 2,
  });
  const chunks = [0, 1, 2].map((third) => ({
    ...{ key: "a", layout: "b", block: "c" },
    spans: documents.map((_, at) => span(at)).slice(third * 100),
  }));
  const store = memoryStore();
  await saveIndex(store, inColumns({ id: "a", words: "the\ntide", documents, chunks }));
  expect(await store.list("")).toHaveLength(4);
  const back = await loadIndex(store, "a");
  const spansOf = (chunks) => chunks.map((chunk) => ({ ...chunk, spans: [...chunk.spans] }));
  expect(back.words).toBe("the\ntide");
  expect(JSON.stringify([...back.documents]) === JSON.stringify(documents)).toBe(true);
  expect(JSON.stringify(spansOf(back.chunks)) === JSON.stringify(chunks)).toBe(true);
});
