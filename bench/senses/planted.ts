import { Classifier } from "../../src/analyses/senses/classifier";
import { contextWordsOf } from "../../src/analyses/senses/points";
import { portraitOf } from "../../src/analyses/senses/portrait";
import { Reading } from "../../src/analyses/senses/reading";
import { suggestSenses } from "../../src/analyses/senses/suggestions";
import { range } from "../../src/numeric/indices";
import { seededRandom, shuffle } from "../../src/numeric/random";
import type { Services } from "../../src/study/services";
import { stopWordsOf } from "../../src/study/services/source";

const PLANTS = 50;
const LEAST_USES = 30;

/** From some period on, one word takes over the uses of another about as common. */
export async function benchPlanted({ study, texts }: Services): Promise<string[]> {
  const model = study.model().id;
  const [text, stop] = [await study.text(model), await stopWordsOf(study, model)];
  const { corpus, periods } = text;
  const vectors = contextWordsOf(await study.embedding(model), corpus);
  const spreads = await texts.wordSpreads(model);
  const random = seededRandom(1);
  const steady = range(300, 3000).filter(
    (id) =>
      !stop.has(corpus.words[id]) &&
      corpus.capitalised[id] < 0.2 &&
      spreads.filter(({ words, uses }) => uses[words.indexOf(id)] >= LEAST_USES).length >=
        periods.length - 1,
  );
  let [split, found] = [0, 0];
  for (const at of shuffle(range(0, steady.length - 1), random).slice(0, PLANTS)) {
    const [host, donor] = [steady[at], steady[at + 1]];
    const onset = 2 + Math.floor(random() * (periods.length - 3));
    const query = study.query(text, `${corpus.words[host]}, ${corpus.words[donor]}`);
    const all = await text.usesAnywhere(query);
    const given = await text.usesAnywhere(study.query(text, corpus.words[donor]));
    const places = new Set(
      [...given.indices()].map((use) => `${given.chunk(use)} ${given.position(use)}`),
    );
    const isGiven = (uses: typeof all, use: number): boolean =>
      places.has(`${uses.chunk(use)} ${uses.position(use)}`);
    const uses = all.filter(
      (use) => !isGiven(all, use) || text.periodOf[all.document(use)] >= onset,
    );

    const reading = await Reading.of(
      text,
      { ...query, chosen: { key: "", uses: async () => uses } },
      vectors,
    );
    const inventory = { query: "", senses: await suggestSenses(reading), codes: [], second: [] };
    const classifier = new Classifier(reading, inventory);
    const { senses } = await portraitOf(
      reading,
      { inventory, classifier },
      { accept: () => false },
    );
    const isPlanted = (place: number): boolean => {
      const own = reading.base.filter((use) => classifier.senseOf(use).place === place);
      return own.filter((use) => isGiven(uses, use)).length > own.length / 2;
    };
    split += Number(senses.length > 1);
    found += Number(
      senses.some(({ arrives }, place) => Math.abs(arrives! - onset) <= 1 && isPlanted(place)),
    );
  }
  return [
    `Of ${PLANTS} planted senses, ${split} gave several groups, and ${found} were found and dated within one period.`,
  ];
}
