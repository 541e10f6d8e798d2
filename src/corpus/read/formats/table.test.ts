import { expect, test, vi } from "vitest";
import { LIMITS } from "../../limits";
import { testReading } from "../../test-corpus";
import { omissionsOf } from "../report";
import { BlockWriter } from "../sources/blocks";
import { escaped, teiOf, xlsxOf, zipOf } from "./test-formats";

const ROWS = [
  [1853, 'The tide, he said, is "high"; mind it & wait.'],
  [1861, "Nobody waits for the tide.\nIt turns at the café."],
  [1953, "Words ebb and flow like the sea"],
];
const CLEAN = [
  "1853: the tide he said is high mind it wait",
  "1861: nobody waits for the tide it turns at the café",
  "1953: words ebb and flow like the sea",
];

const quoted = (text) => `"${text.replaceAll('"', '""')}"`;
const body = (mark, date = String) =>
  ROWS.map(([year, text]) => date(year) + mark + quoted(text)).join("\n");
const records = ROWS.map(([year, text], id) => ({ id: id + 1001, meta: { year }, text }));
const each = (name, write) =>
  Object.fromEntries(ROWS.map(([year, text], at) => [name(year, at), write(text, year)]));
const files = each(
  (year) => `${year}.txt`,
  (text) => text,
);

test.each(
  Object.entries({
    files,
    "a zip": { "all.zip": zipOf(files) },
    TEI: each(
      (_, at) => `${"abc"[at]}.xml`,
      (text, year) =>
        teiOf(`<bibl><date>${year}</date></bibl>`, `<body><p>${escaped(text)}</p></body>`),
    ),
    CSV: { "a.csv": `date,text\n${body(",")}\n` },
    "CSV from Excel in Europe": {
      "a.CSV": `\ufeffsep=;\r\nDatum;TEXT\r\n${body(";", (year) => `${year},0`).replaceAll("\n", "\r\n")}\r\n;\r\n`,
    },
    "CSV under a title": {
      "a.csv": `Letters, first series\nExported:,2021-04-09\n\n Year , Full_Text \n\n${body(",")}`,
    },
    "CSV of scraped pages": {
      "a.csv": `date,text\n${ROWS.map(([year, text]) => `${year},${quoted(`<p>${escaped(text)}</p>`)}`).join("\n")}`,
    },
    "CSV without a header": { "a.csv": body(",") },
    "CSV with unknown headings": { "a.csv": `Quando|Lettera\n${body("|")}` },
    "Excel's Unicode text": { "a.txt": Buffer.from(`\ufeffyear\ttext\n${body("\t")}`, "utf16le") },
    "TSV with bare quotation marks": {
      "a.tsv": `year\ttext\n${ROWS.map(([year, text]) => `${year}\t"${text.replace("\n", " ")}`).join("\n")}`,
    },
    "CSV with bare commas": {
      "a.csv": `year,text\n${ROWS.map(([year, text]) => `${year},${text.replace("\n", " ")}`).join("\n")}`,
    },
    xlsx: {
      "a.xlsx": xlsxOf({
        notes: [["Collected from the archive"]],
        letters: [["Letters"], [], ["Year", "Text"], ...ROWS],
      }),
    },
    JSON: { "a.json": JSON.stringify({ results: records }, null, 2) },
    "JSON Lines": {
      "a.jsonl": `${records.map((record) => JSON.stringify(record)).join("\r\n")}\n\n`,
    },
    "texts with a metadata table": {
      ...each(
        (_, at) => `texts/${"abc"[at]}.txt`,
        (text) => text,
      ),
      "list.csv":
        "File,Title,Year\nA.TXT,The first of the letters,1853\nb,The second,1861\nold\\c.txt,The third,1953",
    },
  }),
)("the same corpus as %s gives the same words", async (_, contents) => {
  expect((await testReading(contents)).texts).toEqual(CLEAN);
});

test("reads a spreadsheet's own dates", async () => {
  const { texts } = await testReading({
    "a.xlsx": xlsxOf({
      one: [
        ["date", "text"],
        [{ day: 19451 }, "ebb"],
      ],
    }),
    "b.csv": "date,text\n19452,flow\n1853,unsure",
  });
  expect(texts).toEqual(["1953-04-02: ebb", "1953-04-03: flow"]);
});

test("reports rows without a certain year, and does not date them by the file's name", async () => {
  const contents = { "export 2021.csv": "date,text\n1853,one\n02/04/53,two\n,three" };
  const { texts, report } = await testReading(contents);
  expect(texts).toEqual(["1853: one"]);
  expect(omissionsOf(report.files[0])[0]).toMatch(/2 undated texts, such as row 3.*"02\/04\/53"/);
  expect((await testReading(contents, { date: "1860" })).texts).toEqual([
    "1853: one",
    "1860: two",
    "1860: three",
  ]);
});

test("asks which of two columns of dates is meant", async () => {
  const contents = {
    "a.csv": "written,issued,title,text\n1853,1901,Tides,one\n1861,1901,Ebbs,two",
  };
  expect((await testReading(contents)).report.files[0].problem.message).toMatch(
    /"written" and "issued"/,
  );
  const { texts } = await testReading(contents, { dateColumn: "Written", textColumn: "title" });
  expect(texts).toEqual(["1853: tides", "1861: ebbs"]);
});

test("makes facets of short columns and of folders", async () => {
  const { corpus } = await testReading({
    "all/novels/1850s/a.txt": "one",
    "all/news/1860s/b.txt": "two",
    "all/list.csv": `file,author,summary\na.txt,Eliot,${"long ".repeat(20)}\nb.txt,NA,`,
  });
  expect(corpus.documents.map(({ facets }) => facets)).toEqual([
    { folder: "news" },
    { folder: "novels", author: "Eliot" },
  ]);
});

test("a column of years does not pass for the names of files that are named by year", async () => {
  const { texts } = await testReading({
    "1850.txt": "one",
    "a.txt": "two",
    "list.csv": "name,born,year\na,1850,1880\nb,1850,1890",
  });
  expect(texts).toEqual(["1850: one", "1880: two"]);
});

test("counts days from 1904 where a workbook says so", async () => {
  const rows = [
    ["date", "text"],
    [{ day: 17989 }, "ebb"],
  ];
  for (const flag of ["1", "true"])
    expect((await testReading({ "a.xlsx": xlsxOf({ rows }, `date1904="${flag}"`) })).texts).toEqual(
      ["1953-04-02: ebb"],
    );
});

test.each([
  [
    "body,lead,headline",
    "Boats lay on the mud,It fell at noon,Low tide",
    "low tide it fell at noon boats lay on the mud",
  ],
  [
    "title,content,author",
    "Low tide,Boats lay on the mud,Ann Ash",
    "low tide boats lay on the mud",
  ],
  [
    "kopf,rumpf",
    "Die Flut kam spät,Boote lagen lange im Schlick",
    "die flut kam spät boote lagen lange im schlick",
  ],
  ["lead,body", "It fell at noon…,It fell at noon and rose", "it fell at noon and rose"],
  ["headline,body", "Low tide again,", "low tide again"],
  ["title,text", "Letter from Hooker to Darwin,Boats lay on the mud", "boats lay on the mud"],
  ["roh,sauber", "The boats lay on the mud,boats lay on mud", "the boats lay on the mud"],
  ["text,translation", "Boote lagen im Schlick,Boats lay on the mud", "boote lagen im schlick"],
  ["text", "Boats_NN2 lay_VVD still_RR", "boats lay still"],
])("of the columns %s, reads those that hold the text", async (header, row, words) => {
  expect((await testReading({ "a.csv": `date,${header}\n1853,${row}` })).texts).toEqual([
    `1853: ${words}`,
  ]);
});

test("tells of prose that it does not read, and reads the columns that the user names", async () => {
  const files = { "a.csv": "date,text,reply\n1853,ebb,it will flow again" };
  expect((await testReading(files)).report.files[0].notes.join()).toMatch(
    /not read as text: reply/,
  );
  expect((await testReading(files, { textColumn: "reply+Text" })).texts).toEqual([
    "1853: it will flow again ebb",
  ]);
});

test("a table of ten columns is not CoNLL-U", async () => {
  const row = "1\t7\t2\t15\tOpening\t1919\t3\tBlue\tNorth\tI move that it be so";
  for (const header of ["", "n\ta\tb\tc\td\tdate\te\tf\tg\tspeech\n"])
    expect((await testReading({ "a.tsv": header + row })).texts).toEqual([
      "1919: i move that it be so",
    ]);
});

test.each([
  ["a.csv", "date,text\n", '1853,"a\n""b"""\n'],
  ["a.jsonl", "", '{"date":1853,"text":"a"}\n'],
])("%s is refused for its length before most of it is read", async (path, header, row) => {
  const { documents } = LIMITS;
  LIMITS.documents = 60_000;
  const ends = vi.spyOn(BlockWriter.prototype, "placeWhole").mockReturnValue([]);
  try {
    const problem = async (rows) =>
      (await testReading({ [path]: header + row.repeat(rows) })).report.files[0].problem.message;
    expect(await problem(60_001)).toMatch(/limit of 60,000 rows/);
    expect(ends.mock.calls.length).toBeLessThan(30_000);
    expect(await problem(60_000)).not.toMatch(/limit/);
  } finally {
    LIMITS.documents = documents;
    ends.mockRestore();
  }
});
