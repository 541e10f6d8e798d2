import { mean } from "simple-statistics";
import { Classifier, likeliest } from "../../src/analyses/senses/classifier";
import { readCodes } from "../../src/analyses/senses/code-files";
import type { Inventory } from "../../src/analyses/senses/inventory";
import { mostInstructive } from "../../src/analyses/senses/questions";
import type { Reading } from "../../src/analyses/senses/reading";
import { type Case, sharesOf } from "../../src/analyses/senses/shares";
import { groupBy, range } from "../../src/numeric/indices";
import { type Random, seededRandom, shuffle } from "../../src/numeric/random";
import { toCsv } from "../../src/ports/csv";
import type { Services } from "../../src/study/services";
import { senseState } from "../../src/study/services/sense-state";
import { resolve } from "../../src/study/services/source";

const RUNS = 20;
const SIMULATED = { uses: 300, taught: 5, random: 30 };
const STEPS = [10, 20, 30, 40];

/** A word's judged uses, in the senses that hold a tenth of them or more. */
interface Judged {
  reading: Reading;
  senses: number;
  truth: Map<number, number>;
}

function learn(
  { reading, senses, truth }: Judged,
  taught: number[],
  drawn: number[] = [],
): Classifier {
  const codes = [...taught, ...drawn].map((use) => ({
    use: reading.idOf(use),
    sense: truth.get(use)!,
    random: drawn.includes(use),
  }));
  const inventory: Inventory = {
    query: "",
    senses: range(0, senses).map((id) => ({ id, suggested: [] })),
    codes,
    second: [],
  };
  return new Classifier(reading, inventory);
}

function examples({ senses, truth }: Judged, uses: number[], each: number): number[] {
  return range(0, senses).flatMap((sense) =>
    uses.filter((use) => truth.get(use) === sense).slice(0, each),
  );
}

/** The accuracy on a held-out third after each of `STEPS` codes, from one example of each sense. */
function learningCurve(word: Judged, active: boolean, random: Random): number[] {
  const uses = shuffle([...word.truth.keys()], random);
  const heldOut = uses.splice(0, Math.floor(uses.length / 3));
  const taught = examples(word, uses, 1);
  const curve: number[] = [];
  for (let step = 1; step <= STEPS.at(-1)!; step++) {
    const open = uses.filter((use) => !taught.includes(use));
    taught.push(active ? mostInstructive(word.reading, learn(word, taught), open)! : open[0]);
    if (!STEPS.includes(step)) continue;
    const classifier = learn(word, taught);
    curve.push(
      mean(heldOut.map((use) => Number(classifier.senseOf(use).place === word.truth.get(use)))),
    );
  }
  return curve;
}

/** Draws a corpus from each period's judged uses, codes some of it, and sets the intervals against the truth. */
function intervals(
  word: Judged,
  model: "good" | "bad" | "none",
  random: Random,
): { held: number; width: number }[] {
  const { reading, senses, truth } = word;
  const taught = examples(word, shuffle([...truth.keys()], random), SIMULATED.taught);
  const untaught = [...truth.keys()].filter((use) => !taught.includes(use));
  const periods = [
    ...groupBy(untaught, (use) => reading.text.periodOf[reading.uses.document(use)]).values(),
  ];
  const corpus = periods.map((uses) =>
    range(0, SIMULATED.uses).map(() => uses[Math.floor(random() * uses.length)]),
  );
  const classifier = learn(word, taught, [
    ...new Set(corpus.flatMap((uses) => uses.slice(0, SIMULATED.random))),
  ]);
  const cases = corpus.map((uses) =>
    uses.map((use, at): Case => {
      const guessed = classifier.probabilities(use);
      // The bad model is sure of itself, and takes each sense for the next.
      const wrong = guessed.map((_, sense) => Number(sense === (likeliest(guessed) + 1) % senses));
      const probabilities = { good: guessed, bad: wrong, none: guessed.map(() => 1 / senses) }[
        model
      ];
      const isCoded = at < SIMULATED.random;
      return {
        document: at,
        probabilities,
        sense: isCoded ? truth.get(use)! : likeliest(probabilities),
        coded: isCoded ? "random" : undefined,
      };
    }),
  );
  return sharesOf(cases, senses).flatMap((shares, sense) =>
    shares.map((one, period) => {
      const share = mean(periods[period].map((use) => Number(truth.get(use) === sense)));
      return {
        held: Number(one!.low <= share + 1e-9 && share - 1e-9 <= one!.high),
        width: one!.high - one!.low,
      };
    }),
  );
}

/** People's senses stand in for a coder. */
export async function benchCoding(
  { study }: Services,
  records: Record<string, string>[],
  encoder?: string,
): Promise<string[]> {
  const model = study.model().id;
  const words: Judged[] = [];
  for (const [word, rows] of groupBy(records, (row) => row.word)) {
    const main = [...groupBy(rows, ({ sense }) => sense)]
      .filter(([, own]) => own.length >= rows.length / 10)
      .map(([sense]) => sense);
    if (main.length < 2) continue;
    const { reading } = await senseState(study, {
      model,
      query: await resolve(study, model, word),
      encoder,
    });
    const names = new Set(
      [...reading.uses.indices()].map((use) =>
        reading.text.corpus.documents.nameOf(reading.uses.document(use)).split("/").pop(),
      ),
    );
    const kept = rows.filter(({ sense, document }) => main.includes(sense) && names.has(document));
    const table = toCsv([
      ["document", "start", "sense"],
      ...kept.map(({ document, start, sense }) => [document, start, sense]),
    ]);
    const codes = await readCodes(reading, word, table);
    words.push({
      reading,
      senses: main.length,
      truth: new Map(codes.map(({ use, sense }) => [reading.usesOf(use)[0], main.indexOf(sense)])),
    });
  }
  const runs = <T>(run: (word: Judged, random: Random) => T, count = RUNS): T[] =>
    words.flatMap((word) => range(0, count).map((seed) => run(word, seededRandom(seed))));
  return [
    `${words.length} words have several senses.`,
    ...(["good", "bad", "none"] as const).map((kind) => {
      const all = runs((word, random) => intervals(word, kind, random)).flat();
      return `Model ${kind}: the intervals hold ${mean(all.map(({ held }) => held)).toFixed(3)}, and are ${mean(all.map(({ width }) => width)).toFixed(3)} wide.`;
    }),
    ...[true, false].map((active) => {
      const curves = runs((word, random) => learningCurve(word, active, random), RUNS / 4);
      const means = STEPS.map(
        (step, at) => `${step}: ${mean(curves.map((curve) => curve[at])).toFixed(3)}`,
      );
      return `Right after so many ${active ? "chosen" : "random"} codes: ${means.join(", ")}`;
    }),
  ];
}
