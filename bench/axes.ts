// How often an axis's band, drawn from some of the documents, holds the value of them all:
// node scripts/run.js bench/axes.ts STUDY.wordtide
import { mean } from "simple-statistics";
import { axisOf, READY_AXES } from "../src/analyses/axes/axis";
import { courseBudget, coursesOf } from "../src/analyses/axes/course";
import { OVER_TIME } from "../src/analyses/change/comparison";
import { pointsOf } from "../src/analyses/contexts/points";
import { sampleQuery } from "../src/analyses/contexts/sample";
import { groupBy } from "../src/numeric/indices";
import { seededRandom, shuffle } from "../src/numeric/random";
import { products, stack } from "../src/numeric/rows";
import { withStudy } from "../src/platform/node/studies";
import { resolve, stopWordsOf } from "../src/study/services/source";
import { printMarkdown, share } from "./evaluation/markdown";

const WORDS = 40;
const DRAWS = 10;
/** A subsample is at most a tenth of the documents, or it would share too much with the whole. */
const SIZES = [5, 15, 50];
const WHOLE = 10;

await withStudy({ file: process.argv[2] }, async ({ study, changes }) => {
  const { id } = study.model();
  const text = await study.text(id);
  const { design, words, calibration } = await changes.prepare(id, OVER_TIME);
  const { wide } = calibration!;
  const { units, cells } = design;
  const directions: Float64Array[] = [];
  for (const { low, high } of READY_AXES) {
    const [from, to] = await Promise.all([low, high].map((pole) => resolve(study, id, pole)));
    directions.push(axisOf(wide, [from.items, to.items]).directions.values.slice(0, wide.width));
  }
  const stop = await stopWordsOf(study, id);
  const spread = words.filter(
    (word) =>
      !stop.has(text.corpus.words[word.id]) && Math.max(...word.units) >= WHOLE * SIZES.at(-1)!,
  );
  const random = seededRandom(1);
  const held = SIZES.map((): number[] => []);
  const budget = { ...courseBudget(cells.length), unitsPerCell: Infinity };
  for (const word of shuffle(spread, random).slice(0, WORDS)) {
    const query = study.query(text, text.corpus.words[word.id]);
    const { sample } = await sampleQuery(
      text,
      query,
      { units, cells: cells.length },
      { budget, seed: 1 },
    );
    const { width, values } = products(pointsOf(sample, wide), stack(directions));
    const whole = coursesOf(sample, { width, values }, cells);
    const byCell = [...groupBy(sample.cells.keys(), (unit) => sample.cells[unit]).values()];
    SIZES.forEach((size, at) => {
      const ample = byCell.filter(({ length }) => length >= WHOLE * size);
      for (let draw = 0; draw < DRAWS; draw++) {
        const drawn = ample.flatMap((all) => shuffle(all, random).slice(0, size));
        const scores: number[] = [];
        const ends = drawn.map((unit) => {
          const own = values.subarray(
            width * (sample.ends[unit - 1] ?? 0),
            width * sample.ends[unit],
          );
          return scores.push(...own) / width;
        });
        const part = { ends, cells: drawn.map((unit) => sample.cells[unit]) };
        coursesOf(part, { width, values: Float64Array.from(scores) }, cells).forEach(
          (course, axis) => {
            for (const { period, low, high } of course) {
              const { value } = whole[axis].find((one) => one.period === period)!;
              held[at].push(Number(low <= value && value <= high));
            }
          },
        );
      }
    });
  }
  printMarkdown(
    "The 90% band",
    ["Documents in the subsample", "Bands", "Holding the whole corpus's value"],
    SIZES.map((size, at) => [
      String(size),
      held[at].length.toLocaleString("en"),
      share(mean(held[at])),
    ]),
  );
});
