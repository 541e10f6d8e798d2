/** A way of counting years, as a date in lower case names it. */
interface Calendar {
  name: RegExp;
  /** The year, negative if BC, in which most of this year falls. `month` is 0 if it is not known. */
  convert(year: number, month: number): number;
  /** Whether its months and days are those of the Julian or Gregorian calendar. */
  sameMonths?: boolean;
}

/** No letter may touch these names, but a digit may: "44bc". */
const named = (names: string): RegExp => new RegExp(`(?<!\\p{L})(?:${names})\\.?(?!\\p{L})`, "u");
/** Moves a year across the turn of the era, where there is no year 0. */
const shifted = (by: number) => (year: number) => year + by - Number(year + by <= 0);
const era = (name: RegExp, first: number): Calendar => ({
  name,
  convert: shifted(first - 1),
  sameMonths: true,
});
/** The mean lunar year in solar years, and when the first one began. */
const [LUNAR_YEAR, HIJRA] = [0.970224, 622.548];

export const BEFORE_CHRIST = named(
  String.raw`b\.? ?c(?:\.? ?e)?|v\.? ?chr|vor christus|v\. ?u\. ?z|av(?:\.|ant)? ?j\.?-?c|a\. ?c|a\.? ?chr(?:\. ?n)?|f\.? ?kr|f\. ?v\. ?t|ekr|eaa|p\. ?n\. ?e|до н\. ?э|π\. ?χ|紀元前|公元前|前`,
);

const CALENDARS: Calendar[] = [
  { name: BEFORE_CHRIST, convert: (year) => -year, sameMonths: true },
  era(named(String.raw`a\.? ?d|c\.? ?e|n\.? ?chr|apr?\.? ?j\.?-?c|d\. ?c|e\. ?kr|н\. ?э`), 1),
  {
    name: named(
      String.raw`s\.? ?h|h\.? ?sh?|a\.? ?p|ه\.? ?ش|ش|farvardin|ordibehesht|khordad|mordad|shahrivar|bahman|esfand`,
    ),
    convert: (year, month) => year + (month > 10 ? 622 : 621),
  },
  {
    name: named(
      String.raw`a\.? ?h|h|hijri|hijra|hegira|ه\.? ?ق|هـ|ه|ق|muharram|safar|rabi|jumada|rajab|sha'?ban|ramadan|shawwal|dhu|محرم|صفر|ربيع|جمادى|رجب|شعبان|رمضان|شوال|ذو`,
    ),
    convert: (year, month) =>
      Math.floor(HIJRA + (year - 1 + ((month || 6.5) - 0.5) / 12) * LUNAR_YEAR),
  },
  { name: named(String.raw`a\.? ?u\.? ?c`), convert: shifted(-753) },
  { name: named(String.raw`b\.? ?e|พ\.? ?ศ`), convert: shifted(-543) },
  { name: named(String.raw`v\.? ?s|b\.? ?s|(?:vikram )?samvat`), convert: shifted(-57) },
  { name: named(String.raw`[sś]h?aka`), convert: shifted(78) },
  { name: named(String.raw`e\.? ?c`), convert: shifted(8) },
  {
    name: named(String.raw`(?:a\.? ?m|anno mundi)(?=\.? ?5\d{3})|(?<=5\d{3} ?)a\.? ?m`),
    convert: shifted(-3760),
  },
  era(/明治|meiji/, 1868),
  era(/大正|taish[oō]/, 1912),
  era(/昭和|sh[oō]wa/, 1926),
  era(/平成|heisei/, 1989),
  era(/令和|reiwa/, 2019),
  era(/(?:中[華华])?民[國国]|minguo/, 1912),
];

/** The calendar that a date names, and the date without that name. */
export function calendarOf(
  text: string,
): (Calendar & { rest: string; followsNumber: boolean }) | undefined {
  const calendar = CALENDARS.find(({ name }) => name.test(text));
  if (!calendar) return;
  const rest = text.replace(new RegExp(calendar.name, "gu"), " ").replace(/\s+/g, " ").trim();
  return {
    ...calendar,
    rest,
    followsNumber: /\d ?$/.test(text.slice(0, text.search(calendar.name))),
  };
}

const DIGIT = /\p{Nd}/u;

/** With the digits of every script as 0 to 9. Unicode keeps each script's in one run, from its zero. */
export function asciiDigits(text: string): string {
  return text.replace(/[^\P{Nd}0-9]/gu, (digit) => {
    let value = 0;
    while (DIGIT.test(String.fromCodePoint(digit.codePointAt(0)! - value - 1))) value++;
    return `${value % 10}`;
  });
}

const NUMERALS = "〇一二三四五六七八九";

/** With Chinese and Japanese numerals as digits: 一九五二年, 二十八年, and 元年 for a reign's first year. */
export function withoutNumerals(text: string): string {
  return text
    .replace(/元(?=年)/, "1")
    .replace(/[〇一二三四五六七八九]/g, (numeral) => `${NUMERALS.indexOf(numeral)}`)
    .replace(/(\d?)十(\d?)/g, (_, tens, ones) => `${tens || 1}${ones || 0}`);
}
