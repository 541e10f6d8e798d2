import { expect, test } from "vitest";
import { testReading } from "../../test-corpus";
import { teiOf } from "./test-formats";

const read = async (file, choices) => (await testReading({ "a.xml": file }, choices)).texts;

test.each([
  [
    "<app>\n<rdg>ebb</rdg>\n<rdg>neap</rdg></app> <app><lem>flow</lem><rdg>flood</rdg></app>",
    "ebb flow",
  ],
  ["<app><rdgGrp><rdg>ebb</rdg><rdg>neap</rdg></rdgGrp><rdg>low</rdg></app>", "ebb"],
  ["<choice><unclear>ebb</unclear><unclear>web</unclear></choice>", "ebb"],
  ["t<subst>\n <del>y</del>\n <add>i</add>\n</subst>de", "tide"],
  [
    'the ti<gap extent="1 letter"><desc>•</desc></gap>e ran<gap unit="page"/>out',
    "the | ran | out",
  ],
  [
    'tur-\n <pb n="2"/>\n ned a-<cb/>gain ri-<lb/><fw>12 TIDES</fw><pb/>sing',
    "turned again rising",
  ],
  ['tur<g ref="char:EOLhyphen"/>ned Anglo-<lb break="no"/>Saxon', "turned anglo-saxon"],
  ["<ruby><rb>先生</rb><rp>(</rp><rt>せんせい</rt></ruby>", "先生"],
  [
    '<w lemma="turn">tur-<lb/>\n ned</w><w>a<lb/>gain</w><w lemma="tide">\n<choice>\n<sic>tdie</sic>\n<corr>tide</corr></choice></w>',
    "turned again tide",
  ],
])("reads %j", async (text, words) => {
  expect(await read(teiOf("<date>1850</date>", `<p>${text}</p>`))).toEqual([`1850: ${words}`]);
});

test.each([
  ["<bibl><title>The Frost of <date>1740</date></title><date>1884</date></bibl>", "1884"],
  ["<bibl><date>1884</date><note>Begun in <date>1860</date></note></bibl>", "1884"],
  [
    '<bibl type="digitalSource"><date>2001</date><bibl type="originalSource"><date type="print" when="1774"/></bibl></bibl>',
    "1774",
  ],
  ['<bibl><date when="-0044-03-15"/></bibl>', "44 BC"],
  ['<origDate notBefore="-0050" notAfter="-0041"/>', "50-41 BC"],
  ['<origDate notBefore="0079" notAfter="0081"/>', "AD 79-81"],
  ['<bibl><date calendar="#hijri">1363</date></bibl>', "1944"],
])("is dated by %s", async (source, date) => {
  expect(await read(teiOf(source, "<p>ebb</p>"))).toEqual([`${date}: ebb`]);
});

test("a play is dated by its first printing or performance", async () => {
  const events =
    '<event type="print" when="1781"/><event type="premiere" when="1779"/><event type="birth" when="1740"/>';
  const play = teiOf("", "<p>ebb</p>").replace(
    "<text>",
    `<standOff><listEvent>${events}</listEvent></standOff><text>`,
  );
  expect(await read(play)).toEqual(["1779: ebb"]);
});

test("a declared encoding is heeded, unless the file has become UTF-8", async () => {
  const file = teiOf("<date>1850</date>", "<p>café</p>").replace("?>", ' encoding="ISO-8859-1"?>');
  expect(await read(Buffer.from(file, "latin1"))).toEqual(["1850: café"]);
  expect(await read(file)).toEqual(["1850: café"]);
});
