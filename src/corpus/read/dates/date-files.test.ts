import { expect, test } from "vitest";
import { testReading } from "../../test-corpus";
import { omissionsOf } from "../report";

const table = (dates) => ({
  "a.csv": `date,text\n${dates.map((date, at) => `${date},word${at}`).join("\n")}`,
});
const yearsOf = ({ texts }) => texts.map((text) => text.split(":")[0]).join();

test.each([
  [[1850, 185], "1850"],
  [[1850, 1861, -99, -99], "1850,1861"],
  [[1850, 1861, 1872, 1200], "1850,1861,1872"],
  [[1850, 1861, 1872, 1883, 1910, 2019], "1850,1861,1872,1883,1910"],
  [[1600, 1900], "1600,1900"],
  [[1850, 1851, 1852, 1990, 1991], "1850,1851,1852,1990,1991"],
  [[-50, 120, 400, 850, 1200, 1600], "50 BC,120,400,850,1200,1600"],
  [[1850, 1861, 1872, "1200 BC"], "1850,1861,1872,1200 BC"],
])("of the dates %j, %s are believed", async (dates, expected) => {
  expect(yearsOf(await testReading(table(dates)))).toBe(expected);
});

test("a date far from all the others is asked about, and the answer is taken", async () => {
  const files = { "1850.txt": "a", "1861.txt": "b", "1872.txt": "c", "Lade 1200.txt": "d" };
  const { report } = await testReading(files);
  expect(omissionsOf(report.files[3]).join()).toMatch(/1200, from its name, is far .*1850-1872/);
  expect(yearsOf(await testReading(files, { keepFarDates: true }))).toBe("1850,1861,1872,1200");
  expect(yearsOf(await testReading(files, { date: "1880" }))).toBe("1850,1861,1872,1880");
});

test("a catalogue's identifiers may begin the names of files and folders", async () => {
  const { texts } = await testReading({
    "K1_Ash.txt": "one",
    "K10_Elm.txt": "two",
    "K2 papers/a.txt": "three",
    "list.csv":
      "id,title,year\nK1,A history of the weather,1851\nK10,Mills and millers,1862\nK2,Letters from the hills,1873",
  });
  expect(texts).toEqual(["1862: two", "1851: one", "1873: three"]);
});

test("a file that a catalogue names in full lends its date to no other", async () => {
  const files = { "K1.txt": "one", "K1 notes.txt": "two", "list.csv": "file,year\nK1.txt,1851" };
  expect((await testReading(files)).texts).toEqual(["1851: one"]);
});

test("a catalogue that fits no file is not read as texts", async () => {
  const list = "id,title,year\nX1,A history of the weather,1851\nX2,Mills and millers,1862";
  const { texts, report } = await testReading({ "1850.txt": "one", "list.csv": list });
  expect(texts).toEqual(["1850: one"]);
  expect(report.files[1].problem.message).toMatch(/catalogue/);
  expect((await testReading({ "list.csv": list })).texts).toHaveLength(2);
});

test("a file takes only the facets on which all its rows agree", async () => {
  const { corpus } = await testReading({
    "day1.txt": "one",
    "list.csv": "file,date,house,speaker\nday1,1850,Lords,Ash\nday1,1850,Lords,Elm",
  });
  expect(corpus.documents.facetsOf(0)).toEqual({ house: "Lords" });
});
