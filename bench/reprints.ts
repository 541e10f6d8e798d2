// How many reprints are found: node scripts/run.js bench/reprints.ts FOLDER [NOISE] [SEED]
// FOLDER holds YEAR.txt.gz, with a blank line between documents.
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { partName } from "../src/corpus/identity";
import { seededRandom, shuffle } from "../src/numeric/random";
import { withStudy } from "../src/platform/node/studies";

const REPRINTED = 0.05;
const [folder, noise = "0.03", seed = "1"] = process.argv.slice(2);
const random = seededRandom(Number(seed));
const pick = <T>(items: ArrayLike<T>): T => items[Math.floor(random() * items.length)];

const years = new Map<number, string[]>();
for (const name of await readdir(folder)) {
  const text = gunzipSync(await readFile(join(folder, name))).toString();
  years.set(Number.parseInt(name), text.trim().split(/\n\s*\n/));
}
const all = [...years].flatMap(([year, texts]) => texts.map((text, at) => ({ year, text, at })));

function misread(letter: string): string {
  if (random() >= Number(noise)) return letter;
  return pick("abcdefghijklmnopqrstuvwxyz".replace(letter.toLowerCase(), ""));
}

const planted = shuffle([...all], random)
  .slice(0, all.length * REPRINTED)
  .map(({ year, text, at }) => {
    const other = pick(
      [...years.keys()].filter((to) => Math.floor(to / 10) !== Math.floor(year / 10)),
    );
    const part = years.get(other)!.push(Array.from(text, misread).join(""));
    return [
      [year, at + 1],
      [other, part],
    ];
  });

await withStudy({}, async ({ corpus, study }) => {
  const files = [...years].map(([year, texts]) => ({
    path: `${year}.txt`,
    data: new Blob([texts.join("\n\n")]),
  }));
  await corpus.add(files, { splitAtBlankLines: true });
  const { documents } = await study.corpus();
  const familyOf = new Map(documents.map(({ name, family }) => [name, family]));
  const pairs = planted.map((pair) =>
    pair.map(([year, part]) =>
      years.get(year)!.length > 1 ? partName(`${year}.txt`, part) : `${year}.txt`,
    ),
  );
  const found = pairs.filter(
    ([a, b]) => familyOf.get(a) !== undefined && familyOf.get(a) === familyOf.get(b),
  );
  const others = (await corpus.copies(study.manifest.division)).length - found.length;
  const share = (part: number, whole: number): string =>
    `${part} of ${whole} (${((part / whole) * 100).toFixed(2)}%)`;
  console.log(`Planted copies found: ${share(found.length, planted.length)}`);
  console.log(`Other documents taken for copies: ${share(others, all.length)}`);
});
