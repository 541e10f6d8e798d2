import fc from "fast-check";
import { expect, test } from "vitest";
import { testReading } from "../test-corpus";
import { getRecord } from "../../ports/store";
import { boundariesOf } from "./layout";

async function words(text, choices) {
  const { texts } = await testReading({ "1850.txt": text }, choices);
  return texts[0]?.slice("1850: ".length) ?? "";
}

test.each([
  ["The cat—sat--down; 1,850 times.", "the cat sat down times"],
  ["don’t 'quote' the nation's well-being", "don't quote the nation's well-being"],
  ["cafe\u0301 café CAFÉ", "café café café"],
  ["Congreſs ﬁnds aﬀairs", "congress finds affairs"],
  ["exami-\r\n nation exami\u00adnation exami¬\nnation", "examination examination examination"],
  ["well-known well-\nknown Anglo-\nSaxon", "well-known well-known anglo-saxon"],
  ["l’homme qu'il _very_ 19th", "l homme qu il very 19th"],
  [
    "lorsqu’elle n'y l'œuvre presqu'île aujourd'hui quest'anno",
    "lorsqu elle n y l œuvre presqu'île aujourd'hui quest anno",
  ],
  ['מנכ"ל מנכ״ל ח”כים ה"שלום"', "מנכ״ל מנכ״ל ח״כים ה שלום"],
  ["exami-\n\n\nnation exami-\n\n12\n\fnation said-\n\nThe", "examination examination said the"],
  [
    '„Gerech-\n„tigkeit "jus-\n" tice Gerech=\ntigkeit a=b',
    "gerechtigkeit justice gerechtigkeit a b",
  ],
  ["exami-\0\nnation", "examination"],
  ["govern¬ ment govern¬ment govern\u00ad ment", "government government government"],
  ["secu- rity, security; well- known, well-known", "security security well-known well-known"],
  ["non- aligned non-\naligned non- and war- nobody", "non-aligned non-aligned non and war nobody"],
  ["of the of the of the of the of- the ofthe", "of the of the of the of the of the ofthe"],
  ["Привет, ΚΟΣΜΟΣ! नमस्ते दुनिया مرحبا", "привет κοσμος नमस्ते दुनिया مرحبا"],
  ["政府の所信を述べる。", "政府 の 所信 を 述べる"],
  ["政府の所\n信を", "政府 の 所信 を"],
  ["社会保障制度 の 改革", "社会保障制度 の 改革"],
  ["我们喜欢学习", "我们 喜欢 学习"],
  ["before @ @ @ after me@home", "before | | | after me home"],
  ["constructor __proto__ toString", "constructor proto tostring"],
  [`a ${"x".repeat(300)} b`, "a | b"],
])("reads %j", async (text, expected) => expect(await words(text)).toBe(expected));

test("ASCII words are those that a regular expression finds", async () => {
  const letters = fc.constantFrom(..."abXY019 .,-_!");
  await fc.assert(
    fc.asyncProperty(fc.string({ unit: letters, maxLength: 150, size: "max" }), async (text) => {
      const found = text.toLowerCase().match(/[a-z0-9]+(?:[-_][a-z0-9]+)*/g) ?? [];
      expect(await words(text)).toBe(found.filter((word) => /[a-z]/.test(word)).join(" "));
    }),
    { seed: 1, numRuns: 60 },
  );
});

const INTERVIEW =
  "PM: Good day. (Applause) JOURNALIST: Why?\nPRIME MINISTER:\nI say this: no (not yet).";

test("leaves out speaker labels and stage directions, unless told to keep them", async () => {
  expect(await words(INTERVIEW)).toBe("| good day | | why | | i say this no not yet");
  expect(await words(INTERVIEW, { keptLabels: ["PM:"] })).toMatch(/^pm good day \|/);
  expect(await words(INTERVIEW, { keepLabels: true })).not.toContain("|");
});

test("believes a label in small letters, or with a full stop, only if it recurs", async () => {
  expect(await words("Remember: one\nQ. Why")).toBe("remember one q why");
  expect(await words("Mr Holt: one\nQ. Why\n".repeat(5))).toBe("| | one | why ".repeat(5).trim());
});

test("a name in small letters is a label only where speakers take turns", async () => {
  for (const line of [
    "It is so.\nUnited Nations: We agree.\n",
    "We thank the\nUnited Nations: We agree.\nPM: Yes.\n",
  ])
    expect((await words(line.repeat(5))).match(/united nations/g)).toHaveLength(5);
  expect(await words("Ann Ash: One.\nElm: Two.\n".repeat(5))).toBe(
    "| | one | two ".repeat(5).trim(),
  );
});

test("a mended word is counted once, merged, and found where it stands", async () => {
  const text = `${"-".repeat(80)} Col- our and colour, col- our. War- and peace`;
  const merges = [{ kind: "words", from: ["colour"], to: "color" }];
  const { corpus, store } = await testReading({ "1850.txt": text }, { merges });
  expect(corpus.words.map((word, id) => `${word} ${corpus.counts[id]}`).join()).toBe(
    "color 3,and 2,peace 1,war 1",
  );
  const { starts, ends } = boundariesOf(await getRecord(store, corpus.chunks[0].layout));
  expect([...starts].map((start, at) => text.slice(start, ends[at])).join()).toBe(
    "Col- our,and,colour,col- our,War,and,peace",
  );
});

test("keeps case on request, and notes capitals in mid-sentence", async () => {
  expect(await words("Bill paid the bill", { keepCase: true })).toBe("Bill paid the bill");
  const { corpus } = await testReading({ "1850.txt": "We saw Paris. We left Paris and we wept." });
  const share = (word) => corpus.capitalised[corpus.words.indexOf(word)];
  expect([share("paris"), share("we")]).toEqual([1, 0]);
});

test("joins phrases, longest first, but not across punctuation", async () => {
  const phrases = ["social security", "Social Security Act"];
  expect(await words("Social\nsecurity act, social security. Social. Security", { phrases })).toBe(
    "social_security_act social_security social security",
  );
});

test("merges by letters, lists and patterns, in order", async () => {
  const merges = [
    { kind: "letters", from: "qv", to: "kv" },
    { kind: "words", from: ["kvinnor", "Kvinnan"], to: "kvinna" },
    { kind: "words", from: ["kvinna"], to: "woman" },
    { kind: "words", from: ["nation*"], to: "nation" },
  ];
  expect(await words("Qvinnor kvinnan nationalism international", { merges })).toBe(
    "woman woman nation international",
  );
});

test("the sentence filter drops short and garbled sentences", async () => {
  const clean = "Mr. Holt said that the house would meet on the day. ";
  const text = `${clean}Too short. Tbe bonse wonld rneet ou tlie dav aud uot the day. ${clean}`;
  const kept = "mr holt said that the house would meet on the day";
  expect(await words(text, { sentenceFilter: true })).toBe(`${kept} ${"| ".repeat(13)}${kept}`);
});
