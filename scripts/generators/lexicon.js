// Derives the English emotion lexicon from WordNet: seed senses, the senses that WordNet links to
// them, and every word form that mostly has such a sense.
import { mkdir, stat, writeFile } from "node:fs/promises";
import { NEUTRAL, POLARITY, SEEDS } from "../lexicon/seeds.js";
import { formsOf, readLicence, readSynsets, readSenses } from "../lexicon/wordnet.js";

const output = new URL(
  "../../src/analyses/epochs/emotions/generated/english.json",
  import.meta.url,
);
const inputs = ["lexicon.js", "../lexicon/seeds.js", "../lexicon/wordnet.js"];
/** The share of a form's uses that must have one of a category's senses. */
const MOSTLY = 0.6;

const modified = (url) =>
  stat(url).then(
    ({ mtimeMs }) => mtimeMs,
    () => 0,
  );

function seedSynsets(seeds, sensesByName) {
  return seeds.split(/\s+/).flatMap((seed) => {
    const [lemma, pos, numbers] = seed.split(".");
    return numbers.split(",").map((number) => sensesByName.get(`${lemma}.${pos}.${number}`));
  });
}

const senseOf = (synset, word) => `${synset} ${word}`;

/** The seeds, their kinds and similar adjectives, and the words derived from any of those. */
function grow(seeds, synsets) {
  const linked = (from, wanted) =>
    from.flatMap((id) => synsets.get(id).pointers.filter(({ symbol }) => wanted.includes(symbol)));
  const core = [...seeds, ...linked(seeds, ["&", "~"]).map(({ to }) => to)];
  const nouns = core.filter((id) => id[0] === "n");
  core.push(...linked(nouns, ["~"]).map(({ to }) => to));
  const wordAt = ({ to, target }) => senseOf(to, synsets.get(to).words[target]);
  const senses = new Set([
    ...core.flatMap((id) => synsets.get(id).words.map((word) => senseOf(id, word))),
    ...linked(core, ["+"]).map(wordAt),
  ]);
  for (const [id, { words, pointers }] of synsets)
    if (id[0] === "r")
      for (const pointer of pointers)
        if (pointer.symbol === "\\" && senses.has(wordAt(pointer)))
          senses.add(senseOf(id, words[pointer.source]));
  return senses;
}

export default async function lexicon() {
  const times = await Promise.all(inputs.map((name) => modified(new URL(name, import.meta.url))));
  if ((await modified(output)) > Math.max(...times)) return;

  const [senses, synsets] = await Promise.all([readSenses(), readSynsets()]);
  const sensesByName = new Map(senses.map((s) => [`${s.lemma}.${s.pos}.${s.number}`, s.synset]));
  const members = {};
  for (const [category, seeds] of Object.entries(SEEDS)) {
    const emotions = (POLARITY[category] ?? []).flatMap((emotion) => [...members[emotion]]);
    members[category] = new Set([...grow(seedSynsets(seeds, sensesByName), synsets), ...emotions]);
  }

  // A sense weighs as often as it was seen. Where none was, the first sense leads.
  const byForm = new Map();
  for (const { lemma, pos, synset, number, uses } of senses)
    if (/^[a-z]{3,}$/.test(lemma))
      for (const form of formsOf(lemma, pos)) {
        if (!byForm.has(form)) byForm.set(form, []);
        byForm.get(form).push({ sense: senseOf(synset, lemma), weight: uses + 1 / number });
      }
  for (const word of NEUTRAL) for (const form of formsOf(word, "v")) byForm.delete(form);
  const weigh = (list) => list.reduce((sum, { weight }) => sum + weight, 0);
  const words = Object.fromEntries(
    Object.entries(members).map(([category, own]) => [
      category,
      [...byForm]
        .filter(([, all]) => weigh(all.filter(({ sense }) => own.has(sense))) > MOSTLY * weigh(all))
        .map(([form]) => form)
        .sort(),
    ]),
  );
  await mkdir(new URL(".", output), { recursive: true });
  await writeFile(output, JSON.stringify({ licence: await readLicence(), words }));
}
