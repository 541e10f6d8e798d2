import { expect, test } from "vitest";
import { DEFAULT_CHOICES } from "../../corpus/choices";
import { BREAK } from "../../corpus/corpus";
import { stringOf, utf8 } from "../../corpus/words/characters";
import { boundariesOf } from "../../corpus/words/layout";
import { LayoutFinder } from "./layout-finder";

/** What stands in the text where each stored word is placed. "|" is a break. */
function placed(written, stored) {
  const words = [...new Set(stored)];
  const tokens = Uint32Array.from(stored, (word) => (word === "|" ? BREAK : words.indexOf(word)));
  const text = utf8(written);
  const spans = [{ start: 0, end: tokens.length, from: 0, to: text.length }];
  const finder = new LayoutFinder(words, { choices: DEFAULT_CHOICES, labels: [] });
  const { starts, ends } = boundariesOf(finder.layoutOf(text, tokens, spans));
  return stored.map((_, at) => stringOf(text, starts[at], ends[at]));
}

test("words that another dictionary cut are placed as they were stored", () => {
  for (const stored of [
    ["我们", "研究", "生命", "的", "起源", "和", "发展"],
    ["我", "们", "研究生", "命", "的", "起源", "和", "发展"],
    ["我们研究", "生命的", "起", "源", "和发展"],
  ])
    expect(placed("我们研究生命的起源，和发展。", stored)).toEqual(stored);
});

test("an earlier idea of a word shifts none of those after it", () => {
  const text = "The well-known Café, of secu-\nrity, is by the harbour wall.";
  const stored = [
    "the",
    "well",
    "known",
    "café",
    "of",
    "secu",
    "rity",
    "|",
    "by",
    "the",
    "harbour",
    "wall",
  ];
  expect(placed(text, stored).join(" ")).toBe(
    "The well known Café of secu rity is by the harbour wall",
  );
});
