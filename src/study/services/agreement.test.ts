import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { inputFiles } from "../../corpus/test-corpus";
import { range } from "../../numeric/indices";
import { seededRandom } from "../../numeric/random";
import { memoryStudy } from "../memory-study";

const WORDS = ["sea", "seal", "seam", "tide", "high", "low", "ship", "war", "café", "𝔞x"];
const PARTIES = ["Whig", "Tory", "Green"];

/** Counts as the manual says, by plain loops over the documents as they were written. */
function findIn({ tokens }, { any, near }) {
  const fits = (part, word) =>
    new RegExp(`^${part.replace("*", ".*")}$`).test(word.normalize("NFKC"));
  const matches = (items) => {
    const found = [];
    for (let at = 0; at < tokens.length; at++) {
      const lengths = items
        .filter((parts) =>
          parts.every(
            (part, k) =>
              tokens[at + k] &&
              fits(part.normalize("NFKC"), tokens[at + k].word) &&
              !(k > 0 && tokens[at + k].pause),
          ),
        )
        .map(({ length }) => length);
      if (lengths.length > 0) found.push([at, (at += Math.max(...lengths) - 1)]);
    }
    return found;
  };
  const others = near && matches([near.parts]);
  const isNear = ([first, last]) =>
    others.some(
      ([from, to]) =>
        (from > last && from - last <= near.within) || (first > to && first - to <= near.within),
    );
  return matches(any)
    .filter((use) => !near || isNear(use))
    .map(([first]) => tokens[first].start);
}

test.each([1, 2, 3])(
  "the word page, concordance, Epochs and count agree (seed %i)",
  async (seed) => {
    const random = seededRandom(seed);
    const draw = (list) => list[Math.floor(random() * list.length)];
    const documents = range(0, 40).map((index) => {
      let [text, start] = ["", 0];
      const tokens = range(0, 30 + Math.floor(random() * 200)).map((at) => {
        const gap = at === 0 ? "" : draw([" ", " ", " ", " ", "\n", ", ", "; "]);
        const word = draw(WORDS);
        text += gap + (random() < 0.1 ? word[0].toUpperCase() + word.slice(1) : word);
        const token = { word, pause: /[,;]/.test(gap), start: start + gap.length };
        start = token.start + [...word].length;
        return token;
      });
      const [year, party] = [1900 + (index % 30), draw(PARTIES)];
      return {
        name: `${"abcdefgh"[index >> 3]}${"abcdefgh"[index & 7]} ${year}.txt`,
        year,
        party,
        text,
        tokens,
      };
    });
    const { corpus, texts, epochs } = memoryStudy({ threads: seed });
    await corpus.add(
      inputFiles({
        ...Object.fromEntries(documents.map(({ name, text }) => [name, text])),
        "metadata.csv": `file,party\n${documents.map(({ name, party }) => `${name},${party}`).join("\n")}`,
      }),
    );

    const wordsIn = (year) =>
      documents.filter((one) => one.year === year).flatMap(({ tokens }) => tokens).length;
    const all = await epochs.series({ term: WORDS.join(", ") });
    let total = 0;
    for (let round = 0; round < 25; round++) {
      const item = () => range(0, draw([1, 1, 2, 3])).map(() => draw([...WORDS, "sea*", "*p"]));
      const any = range(0, draw([1, 1, 2, 3])).map(item);
      const near = random() < 0.3 ? { parts: item(), within: draw([1, 3, 5]) } : undefined;
      const query =
        any.map((parts) => parts.join(" ")).join(", ") +
        (near ? ` NEAR/${near.within} ${near.parts.join(" ")}` : "");
      const scope =
        round % 3 === 0
          ? {}
          : {
              from: draw([undefined, 1905]),
              to: draw([undefined, 1922]),
              facets: draw([{}, { party: ["Whig", "Green"] }]),
            };
      const uses = documents
        .filter(
          ({ year, party }) =>
            !(
              year < scope.from ||
              year > scope.to ||
              scope.facets?.party?.includes(party) === false
            ),
        )
        .flatMap((one) => findIn(one, { any, near }).map((start) => ({ ...one, start })));
      const expected = [190, 191, 192].map(
        (decade) => uses.filter(({ year }) => Math.floor(year / 10) === decade).length,
      );
      total += uses.length;

      expect((await texts.uses({ scope }, [query]))[0], query).toEqual(expected);
      expect(
        (await corpus.count([query], scope)).map(({ counts }) => counts[0]),
        query,
      ).toEqual(expected);
      expect(
        (await texts.collocates({ scope }, { query, period: 1, position: "near" })).uses,
        query,
      ).toBe(expected[1]);
      const file = await texts.concordanceFile(
        { scope },
        { query, order: draw(["date", "left", { facet: "party" }]) },
      );
      const rows = parse(await file.text(), { bom: true, columns: true });
      expect(rows.map((row) => `${row.Document} ${row.Start} ${row.party}`).sort(), query).toEqual(
        uses.map(({ name, start, party }) => `${name} ${start} ${party}`).sort(),
      );
      if (round % 3 === 0 && uses.length > 0) {
        const series = await epochs.series({ term: query });
        expect(
          series.map(({ from, value }, at) => Math.round((value / all[at].value) * wordsIn(from))),
          query,
        ).toEqual(series.map(({ from }) => uses.filter(({ year }) => year === from).length));
      }
    }
    expect(total).toBeGreaterThan(1000);
  },
);
