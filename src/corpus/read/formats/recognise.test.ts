import { expect, test } from "vitest";
import { testReading } from "../../test-corpus";
import { docxOf, MINCHO, pdfOf, teiOf } from "./test-formats";

const read = async (contents, choices) => (await testReading(contents, choices)).texts;

test("Project Gutenberg's boilerplate is left out, and its number is no year", async () => {
  const book = [
    "The Project Gutenberg EBook of Tides\nRelease Date: 2008 [EBook #1342]\n",
    "*** START OF THIS PROJECT GUTENBERG EBOOK TIDES ***\n\nProduced by volunteers\nonline\n",
    "The tide turned.\n\nEnd of Project Gutenberg's Tides\n",
    "*** END OF THIS PROJECT GUTENBERG EBOOK TIDES ***\nThe licence",
  ].join("\n");
  expect(await read({ "1342-0.txt": book })).toEqual([]);
  expect(await read({ "1813.txt": book })).toEqual(["1813: the tide turned"]);
});

test("Markdown loses its markup, and is dated by its front matter", async () => {
  const text =
    "---\ntitle: Tides\ndate: 1853-04-02\n---\n# The *tide*\n[turned](https://example.org/page) ![chart](a.png)";
  expect(await read({ "a.md": text })).toEqual(["1853-04-02: the tide turned"]);
});

test("HTML gives what a reader sees", async () => {
  const page =
    "<!DOCTYPE html><title>Site</title><script>let a</script><nav>Home</nav><p>The <b>t</b>ide<br>caf&eacute;<td>ebb<td>flow";
  expect(await read({ "1850.htm": page })).toEqual(["1850: the tide café ebb flow"]);
});

test("docx joins runs, parts lines, and leaves out deleted text", async () => {
  const body =
    "<w:p><w:t>The ti</w:t><w:t>de</w:t><w:br/><w:delText>never</w:delText><w:t>turned</w:t></w:p><w:p><w:t>again</w:t></w:p>";
  expect(await read({ "1850.docx": docxOf(body) })).toEqual(["1850: the tide turned again"]);
});

test("a PDF gives its text layer", async () => {
  expect(await read({ "1850.pdf": pdfOf(["The exami-", "nation began", "at once"]) })).toEqual([
    "1850: the examination began at once",
  ]);
});

test("TEI is dated by the first edition, and loses notes and front matter", async () => {
  const sources =
    '<bibl type="printSource"><date>1869</date></bibl><bibl type="firstEdition"><date when="1865"/></bibl>';
  const text = `<front><p>Preface</p></front><body><p>The<note>a note</note> <choice><sic>tdie</sic><corr>tide</corr></choice>
    tur-\n<lb break="no"/>ned&nbsp;a<hi>gain</hi></p><sp><speaker>Ann</speaker><l>ebb</l><l>flow</l></sp></body>`;
  expect(await read({ "scan 2019.xml": teiOf(sources, text) })).toEqual([
    "1865: the tide turned again ebb flow",
  ]);
  expect(await read({ "a.xml": teiOf("", text) })).toEqual([]);
  expect(await read({ "1700.xml": teiOf("<bibl><date>1990</date></bibl>", "<p>ebb</p>") })).toEqual(
    ["1700: ebb"],
  );
});

test("ALTO pages are dated by the METS file beside them", async () => {
  const page = (
    word,
  ) => `<alto><TextBlock><TextLine><String CONTENT="${word}"/><String CONTENT="exami" SUBS_TYPE="HypPart1" SUBS_CONTENT="examination"/><HYP/></TextLine>
    <TextLine><String CONTENT="nation" SUBS_TYPE="HypPart2"/><String CONTENT="be"/><HYP/></TextLine><TextLine><String CONTENT="gan"/></TextLine></TextBlock></alto>`;
  const mets = (date) =>
    `<m:mets CREATEDATE="2019-08-09"><m:title>The Tide</m:title><m:dateIssued>${date}</m:dateIssued><m:FLocat x:href="page.xml"/></m:mets>`;
  const { texts, corpus } = await testReading({
    "a/page.xml": page("One"),
    "a/mets.xml": mets("1824-02-17"),
    "b/page.xml": page("Two"),
    "b/mets.xml": mets("1831-01-05"),
  });
  expect(texts).toEqual(["1824-02-17: one examination began", "1831-01-05: two examination began"]);
  expect(corpus.documents.facetsOf(0).publication).toBe("The Tide");
});

const conllu = (rows) =>
  rows.map((row) => `${row.replaceAll(" ", "\t")}${"\t_".repeat(7)}\n`).join("");

test.each([
  [
    "a.conllu",
    `# newdoc id = a\n# meta::dateCreated = 2021-05-30\n# date = 1916\n${conllu(["1 Roads road", "2-3 don't _", "2 do do", "3 n't not", "3.1 go go", "4 . ."])}`,
    ["1916: roads don't"],
    ["1916: road do not"],
  ],
  [
    "a.vrt",
    '<!-- #vrt positional-attributes: word pos lemma -->\n<text year="1850">\n<s>\nHundar\tNN\t|hund|\n&amp;\tMAD\t|\n</s>\n</text>\n<text date="1860-01-02">\nsprang\tVB\t|springa|\n</text>',
    ["1850: hundar", "1860-01-02: sprang"],
    ["1850: hund", "1860-01-02: springa"],
  ],
  [
    "fic_1853_7231.txt",
    "@@7231\t\tfo\nTides\ttide\tnn2\nwere\tbe\tvbdr\n@\t@\tii\n@\t@\tii\nturning\tturn\tvvg\n<p>\t<p>\tnull\nslowly\tslowly\trr\n",
    ["1853: tides were | | turning slowly"],
    ["1853: tide be | | turn slowly"],
  ],
])("%s gives word forms or lemmas", async (path, content, forms, lemmas) => {
  expect(await read({ [path]: content })).toEqual(forms);
  expect(await read({ [path]: content }, { lemmas: true })).toEqual(lemmas);
});

test("ruby is left out of docx", async () => {
  const ruby =
    "<w:ruby><w:rt><w:t>せんせい</w:t></w:rt><w:rubyBase><w:t>先生</w:t></w:rubyBase></w:ruby>";
  expect(await read({ "1950.docx": docxOf(`<w:p>${ruby}</w:p>`) })).toEqual(["1950: 先生"]);
});

test("a Japanese PDF is read through the standard character maps", async () => {
  expect(await read({ "1950.pdf": pdfOf([String.raw`\220\346\220\266`], MINCHO) })).toEqual([
    "1950: 先生",
  ]);
});

test("hOCR parts words and mends those that a line's end broke", async () => {
  const line = (...words) =>
    `<span class="ocr_line">${words.map((word) => `<span class="ocrx_word">${word}</span>`).join("")}</span> `;
  expect(await read({ "1850.hocr": line("tide", "tur-") + line("ned") })).toEqual([
    "1850: tide turned",
  ]);
});

test.each([
  ['<String CONTENT="tur-"/><HYP CONTENT="-"/>', '<String CONTENT="ned"/>'],
  ['<String CONTENT="tur" SUBS_TYPE="HypPart1"/>', '<String CONTENT="ned" SUBS_TYPE="HypPart2"/>'],
  ['<String CONTENT="tur"/><SP/><HYP CONTENT="¬"/>', '<String CONTENT="ned"/>'],
])("ALTO mends %s, also between blocks", async (...lines) => {
  const blocks = lines.map((line) => `<TextBlock><TextLine>${line}</TextLine></TextBlock>`);
  expect(await read({ "1850.xml": `<alto>${blocks.join("")}</alto>` })).toEqual(["1850: turned"]);
});

test.each([
  '<relatedItem type="host"><dateIssued>1785</dateIssued></relatedItem><dateIssued>1824</dateIssued>',
  '<originInfo eventType="digitization"><dateIssued>2011</dateIssued></originInfo><dateIssued>1824</dateIssued>',
  "<dc:date>1824</dc:date>",
])("METS dates its pages by %s", async (record) => {
  const mets = `<mets>${record}<FLocat href="a.xml"/></mets>`;
  expect(await read({ "a.xml": '<alto><String CONTENT="ebb"/></alto>', "m.xml": mets })).toEqual([
    "1824: ebb",
  ]);
});

test("CoNLL-U starts a document where a sentence's date is new", async () => {
  const sentences = [
    [1824, "one"],
    [1824, "two"],
    [1831, "three"],
  ].map(
    ([year, word]) => `# sent_id = ${word}\n# date = ${year}\n${conllu([`1 ${word} ${word}`])}\n`,
  );
  expect(await read({ "a.txt": sentences.join("") })).toEqual(["1824: one two", "1831: three"]);
});

test.each([
  [
    '<corpus>\n<article date="1801">\na\tDT\n</article>\n<article date="1802">\nb\tNN\nc\tNN\n</article>\n</corpus>',
  ],
  ['<text datefrom="" dateto="1801">\na\tDT\n</text>\n<text dateto="1802">\nb\tNN\nc\tNN\n</text>'],
  ['<text year="1802">\n<s year="1801">\na\tDT\n</s>\n<s>\nb\tNN\n</s>\n<s>\nc\tNN\n</s>\n</text>'],
  [
    '<file>\n<s year="1801">\na\tDT\n</s>\n<s year="1802">\nb\tNN\n</s>\n<s year="1802">\nc\tNN\n</s>\n</file>',
  ],
])("VRT takes the innermost date, on any element (%#)", async (content) => {
  for (const path of ["a.vrt", "a.xml"])
    expect(await read({ [path]: content })).toEqual(["1801: a", "1802: b c"]);
});
