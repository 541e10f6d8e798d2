// How near inferred vectors come to trained ones:
// node scripts/run.js bench/phrases.ts STUDY JOINED
// JOINED is a study of the same texts and settings, trained with some phrases joined.
import { printLine, printTable } from "../src/cli/output";
import { sampleOf } from "../src/corpus/text/order";
import { spaceOf } from "../src/model/word-space";
import { seededRandom, shuffle } from "../src/numeric/random";
import { withStudy } from "../src/platform/node/studies";
import { Tracks } from "../src/study/services/tracks";

const [WORDS, USES, NEAREST] = [100, 200, 5];
const [file, joinedFile] = process.argv.slice(2);

/** Each phrase's neighbours in the period where it is commonest, less its own words. */
const joined = await withStudy({ file: joinedFile, skipTexts: true }, async ({ study }) => {
  const space = spaceOf(await study.embedding(study.model().id));
  return study.manifest.collection.choices.phrases.map((phrase) => {
    const word = phrase.replaceAll(" ", "_");
    const counts = space.periods.map((_, period) => space.count(word, period));
    const period = counts.indexOf(Math.max(...counts));
    const near = space.neighbours(word, period, 10, (other) => !phrase.split(" ").includes(other));
    return { phrase, period, near: near.map((neighbour) => neighbour.word) };
  });
});

await withStudy({ file }, async ({ study, words, training }) => {
  const model = study.model().id;
  const rows: [string, number, number][] = [];
  for (const { phrase, period, near } of joined) {
    const started = performance.now();
    const { neighbours } = (await words.overview({ model }, [phrase])).rows[period];
    const shared = neighbours.filter(({ word }) => near.includes(word)).length;
    rows.push([phrase, shared, Math.round(performance.now() - started)]);
  }
  printTable(["phrase", "of 10", "ms"], rows);
  const mean = rows.reduce((sum, [, shared]) => sum + shared, 0) / rows.length;
  printLine(`Neighbours shared with the joined model: ${mean.toFixed(2)} of 10`);

  const [text, space] = [await study.text(model), spaceOf(await study.embedding(model))];
  const frequent = space.periods.flatMap(({ words, counts }, period) =>
    [...words]
      .filter((_, row) => counts[row] >= USES)
      .map((id) => ({ word: space.embedding.words[id], period })),
  );
  const tracks = new Tracks(study, training);
  let found = 0;
  for (const { word, period } of shuffle(frequent, seededRandom(1)).slice(0, WORDS)) {
    const all = await text.uses(study.query(text, word), { periods: [period] });
    const [{ vector }] = await tracks.infer(
      model,
      sampleOf(all, USES, () => 0),
    );
    found += Number(space.nearest(vector, period, NEAREST).some((near) => near.word === word));
  }
  printLine(
    `Words among the ${NEAREST} nearest to a vector of ${USES} of their uses: ${found} of ${WORDS}`,
  );
});
