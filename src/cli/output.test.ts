import { afterEach, expect, test, vi } from "vitest";
import { printCsv, printJson, printTable } from "./output";

const NAME = "a\x1b]0;title\x07\x9b2J\rb";

function printed(isTTY, print) {
  let text = "";
  const stdout = { isTTY, write: (piece) => (text += piece) };
  vi.spyOn(process, "stdout", "get").mockReturnValue(stdout);
  print();
  return text;
}

afterEach(() => vi.restoreAllMocks());

test.each([
  ["CSV", () => printCsv([NAME], [[NAME]])],
  ["JSON", () => printJson({ NAME })],
  ["a table", () => printTable([NAME], [[NAME]])],
])("%s sends a terminal no control character", (_, print) => {
  expect(printed(true, print)).toContain("title");
  expect(printed(true, print)).not.toMatch(/[^\P{Cc}\n]/u);
});

test("a program gets the text exactly", () => {
  expect(printed(false, () => printCsv([NAME], []))).toBe(`"${NAME}"\n`);
  expect(JSON.parse(printed(false, () => printJson(NAME)))).toBe(NAME);
});
