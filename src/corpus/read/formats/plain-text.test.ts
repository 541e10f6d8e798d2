import { expect, test } from "vitest";
import { testReading } from "../../test-corpus";
import { needsAttention, omissionsOf } from "../report";
import { docxOf } from "./test-formats";

const read = async (contents, choices) => (await testReading(contents, choices)).texts;

test.each([
  [
    "<id>7</id>\n<genre>Drama</genre>\n<year>1796</year>\n<text>\n<p>The <i>t</i>ide</p>\n<page n='2'/>\n<p>turned &amp; ran</p>\n</text>",
    ["1796: the tide turned ran"],
  ],
  [
    '<doc id="1" date="1801">\nebb\n</doc>\n<doc id="2" date="1802">\nflow\n</doc>',
    ["1801: ebb", "1802: flow"],
  ],
  [
    "<DOC>\n<DOCNO>AB1</DOCNO>\n<DATE>1801</DATE>\n<HEADLINE>Gale</HEADLINE>\n<TEXT>\nebb\n</TEXT>\n</DOC>\n<DOC>\n<DOCNO>AB2</DOCNO>\n<DATE>1802</DATE>\n<TEXT>flow</TEXT>\n</DOC>",
    ["1801: gale ebb", "1802: flow"],
  ],
  [
    "<genre>Drama</genre>\n<p>In <date>March</date> came <author>Lamb</author><note>a poet</note>.</p>",
    ["1850: in march came lamb"],
  ],
  ["tur-\n<pb n=3>\nned", ["1850: turned"]],
  [
    "@@41 <p> The tide @ @ turned . <p> Ebb\n@@42 <h> Flow",
    ["1850: the tide | | turned ebb", "1850: flow"],
  ],
  ["<A Lamb>\n<T Essays>\n<P 1>\nThe tide", ["1850: the tide"]],
  ["<p\n class='x'>ebb <!-- a\nremark --> flow</p>", ["1850: ebb flow"]],
  ["ebb &amp; &quot;flow&quot;", ["1850: ebb flow"]],
  ["A01 0010 The/at tide/nn-tl\nA01 0020 turned/vbd ./.", ["1850: the tide turned"]],
  ["HC.u1 Order now\nHC.u2 Thank you", ["1850: order now thank you"]],
  ["B52 bombers flew\nB29 bombers fell", ["1850: b52 bombers flew b29 bombers fell"]],
  [
    "The long and slow tide of that year came in and \x1b[31mturned\x1b[0m, as it had done in each of the years before it",
    [
      "1850: the long and slow tide of that year came in and turned as it had done in each of the years before it",
    ],
  ],
  ["senatus <et> populus, if a < b", ["1850: senatus et populus if a b"]],
  ["The_AT tide_NN1 turned_VVD ._.", ["1850: the tide turned"]],
  ["\tThe/at tide/nn turned/vbd ,/, and/or/cc ran/vbd ./.", ["1850: the tide turned and or ran"]],
  [
    "civil_rights social_security human_nature",
    ["1850: civil_rights social_security human_nature"],
  ],
  ["he and/or she came", ["1850: he and or she came"]],
  ["HC_1850.u1\tOrder. [[The House rose]]\nHC_1850.u2\tThank you.", ["1850: order thank you"]],
  ["先生《せんせい》は［＃改ページ］", ["1850: 先生 は"]],
])("reads the text of %j", async (text, expected) => {
  expect(await read({ "1850s/a 1850.txt": text })).toEqual(expected);
});

test("inline tags may bring lemmas", async () => {
  const files = { "1850.txt": "Tides_NN2_tide were_VBDR_be high_JJ_high" };
  expect(await read(files)).toEqual(["1850: tides were high"]);
  expect(await read(files, { lemmas: true })).toEqual(["1850: tide be high"]);
});

test("a README or licence is listed, and needs no attention", async () => {
  const names = ["README", "readme_first.txt", "LICENSE.md", "COPYING", "Licence to trade.txt"];
  const { texts, report } = await testReading(
    Object.fromEntries(names.map((name) => [`1850/${name}`, name])),
  );
  expect(texts).toEqual(["1850: licence to trade txt"]);
  expect(report.files.filter(needsAttention)).toEqual([]);
  expect(omissionsOf(report.files[0]).join()).toMatch(/about the corpus/);
});

const SMALL_PRINT =
  "***START**THE SMALL PRINT!**FOR PUBLIC DOMAIN ETEXTS**START***\nNo refunds.\n*END*THE SMALL PRINT! FOR PUBLIC DOMAIN ETEXTS*END*\n";
const HEADER =
  "The Project Gutenberg Etext of Tides\n\nThe legal notice is at the end of this file.\n\nTitle: Tides\n\n";

test.each([
  [
    "first",
    `The Project Gutenberg Etext of Tides\n\nPlease give.\n\n${SMALL_PRINT}\nebb\n\nflow\n`,
  ],
  ["last", `${HEADER}ebb\n\nflow\n\nEnd of Project Gutenberg's Tides\n\n${SMALL_PRINT}`],
  ["last, with no marker", `${HEADER}ebb\n\nflow\n\n${SMALL_PRINT}`],
  ["far off", `${HEADER}ebb\n${`${" ".repeat(70)}\n`.repeat(5000)}flow\n\n${SMALL_PRINT}`],
  [
    "within",
    "*** START OF THE PROJECT GUTENBERG EBOOK TIDES ***\n\nebb\n\n<<THIS TEXT COMES FROM PROJECT\nGUTENBERG, FREE>>\n\n[Illustration]\n\nTranscriber's note: none.\n\nflow",
  ],
])("keeps a book, and not Project Gutenberg's small print: %s", async (_, book) => {
  expect(await read({ "1850.txt": book })).toEqual(["1850: ebb flow"]);
});

const ARTICLES = [
  ["May 4, 1995", "The 1984 strike", "Pits closed."],
  ["June 9, 2004", "Bridge opens", "Cars crossed."],
];
const each = (write) => ARTICLES.map((article, at) => write(...article, at + 1)).join("\n");
const paragraphs = (text) => docxOf(text.replace(/.+/g, "<w:p><w:t>$&</w:t></w:p>"));
const accession = (number) => `Document COUR000020180320ee3k0000${number}`;

test.each(
  Object.entries({
    "Courier2018-03-20_16-51.TXT": `Download Request: 1-2\n${each((date, title, body, at) => `      ${at} of 2 DOCUMENTS\n\n      The Courier\n\n      ${date} Thursday\n      Final Edition\n\n${title}\n\nBYLINE: Ann Ash\n\nLENGTH: 2 words\n\n${body}\n\nLOAD-DATE: March 1, 2010\n\nLANGUAGE: ENGLISH\n\n      Copyright 2010 Courier`)}`,
    "The 1984 strike.docx": paragraphs(
      `Date and Time: March 20, 2018\nJob Number: 1\nDocuments (2)\n1. The 1984 strike\n${each((date, title, body) => `${title}\nThe Courier\n${date} Thursday\nCopyright 2010 Courier All Rights Reserved\nSection: NEWS\nLength: 2 words\nBody\n${body}\nClassification\nLanguage: ENGLISH\nLoad-Date: March 1, 2010\nEnd of Document`)}`,
    ),
    "Factiva-20180320.txt": `${each((date, title, body, at) => `${title}\nBy Ann Ash\n2 words\n${date}\nThe Courier\nCOUR\nEnglish\n(c) 2010 Courier\n\n${body}\n\n${accession(at)}\n`)}\nSearch Summary\nText\tpits`,
    "Factiva 2018.html": each(
      (date, title, body, at) =>
        `<table>${Object.entries({
          HD: title,
          WC: "2 words",
          PD: date,
          SN: "The Courier",
          LP: `<p>${body}</p>`,
          NS: "gcat : News",
          AN: accession(at),
        })
          .map(([code, value]) => `<tr><td><b>${code}</b>&nbsp;</td><td>${value}</td></tr>`)
          .join("")}</table>`,
    ),
  }),
)("each article of %s is a document with its own date", async (path, content) => {
  const { texts, corpus } = await testReading({ [path]: content });
  expect(texts).toEqual([
    "1995-05-04: the strike pits closed",
    "2004-06-09: bridge opens cars crossed",
  ]);
  expect(corpus.documents.facetsOf(1)).toEqual({ publication: "The Courier" });
});

test("an article without a date does not take that of the download", async () => {
  const text = "1 of 1 DOCUMENT\n\nThe Courier\n\nLENGTH: 2 words\n\nPits closed.";
  const { texts, report } = await testReading({ "Courier2018-03-20.txt": text });
  expect(texts).toEqual([]);
  expect(report.files[0].undated.count).toBe(1);
});
