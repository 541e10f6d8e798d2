import { expect, test } from "vitest";
import { faultOf, formatDate, parseDate } from "./written-date";

test.each(
  Object.entries({
    "1853": [
      "1853",
      " 1853.0",
      "1,853",
      "c. 1853",
      "[1853?]",
      "02/04/1853",
      "１８５３",
      "London, 1853",
    ],
    "1850s": ["1850s", "1850's", "1850S", "1850-1859", "1850–59", "185-", "the 1850s"],
    "1850-1874": ["1850-1874", "1850 to 1874", "1850/1874"],
    "1853-04": ["1853-04", "April 1853", "185304"],
    "1853-04-02": [
      "1853-04-02",
      "2 April 1853",
      "Saturday, April 2nd, 1853",
      "02.04.1853",
      "18530402",
      "1853/4/2",
      "1853-04-02T10:00:00Z",
      "02-Apr-1853",
      "2 avril 1853",
      "Sat, 02 Apr 1853 10:00:00 +0100",
      "Sat Apr 02 20:19:24 -0800 1853",
      "Sat Apr 02 1853 10:00:00 GMT+1000 (AEST)",
      "April 2, 1853 10:30 a.m.",
      "1853-04-02T23:00:00.000-05:00",
      "1853-04-02+01:00",
      "١٨٥٣/٠٤/٠٢",
      "१८५३-०४-०२",
      "1853年4月2日",
      "2 April AD 1853",
      "Washington, D.C., April 2, 1853",
      "Victoria, B.C., April 2, 1853",
    ],
    "1710": ["1709/10"],
    "1710-02-12": ["12 February 1709/10"],
    "1809-1810": ["1809/10"],
    "1700-02-29": ["29 February 1700"],
    "44 BC": [
      "44 BC",
      "44BCE",
      "-44",
      "-0044",
      "-0044-03-15",
      "15 March 44 B.C.",
      "c. 44 bc",
      "44 v. Chr.",
      "44 av. J.-C.",
      "44 a.C.",
      "710 AUC",
      "紀元前44年",
    ],
    "1200 BC": ["1200 B.C.", "−1200", "1200 f.Kr."],
    "431-404 BC": ["431-404 BC", "431 BC to 404 BC", "-431/-404"],
    "500-401 BC": ["5th century BC", "5. Jh. v. Chr."],
    "27 BC-AD 14": ["27 BC-AD 14", "27 BCE – 14 CE", "-27/14"],
    "AD 79": ["AD 79", "79 CE", "0079", "0079-08-24", "79 n. Chr."],
    "AD 10-19": ["AD 10-19"],
    "850s": ["850s", "850-859"],
    "1944": [
      "1363 AH",
      "A.H. 1363",
      "1363 AH (1944)",
      "١٣٦٣ هـ",
      "12 Ramadan 1363",
      "1323 SH",
      "2487 BE",
      "พ.ศ. ๒๔๘๗",
      "昭和19年",
      "昭和十九年",
      "民國33年",
      "5704 AM",
      "一九四四年",
    ],
    "1853-04-22": ["22/04/1853", "4/22/1853 0:00", "22041853"],
  }),
)("reads the ways of writing %s", (expected, spellings) => {
  for (const written of spellings) expect(formatDate(parseDate(written)), written).toBe(expected);
});

test("gives no date where the year is in doubt", () => {
  for (const written of [
    "",
    "02/04/53",
    "Apr-53",
    "53",
    "n.d.",
    "before 1853",
    "1853 or 1901",
    "7231",
    "1859-1850",
    "Box 1200",
    "p. 1456",
    "0",
    "1853-02-31",
    "31 April 1853",
    "١٣٦٣",
    "1454112000000",
    "before 44 BC",
  ])
    expect(parseDate(written), written).toBeUndefined();
});

test("says why a date cannot be read", () => {
  expect(faultOf("31 February 1853")).toMatch(/month does not have/);
  expect(faultOf("١٣٦٣")).toMatch(/calendar/);
});
