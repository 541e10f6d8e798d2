import { dot } from "../../numeric/vectors";
import type { Code, Inventory } from "./inventory";
import type { Reading } from "./reading";

/** All of a sense's suggested uses together count as this many of the user's codes. */
const SUGGESTIONS_WORTH = 8;
/** How sharply cosines turn into probabilities. The first holds until the codes speak for another. */
const SHARPNESS = [10, 4, 7, 14, 20, 30];
const FITTING = { rounds: 40, sharpness: 30 };

/**
 * The nearest mean gives a rare sense far more than its share, since its border lies halfway. These
 * amounts, added to the cosines, give each sense as many of some uses as it has.
 */
function offsetsOf(uses: { place: number; cosines: number[] }[], senses: number): number[] {
  const [offsets, wanted] = [0, 1].map(() => new Array<number>(senses).fill(0));
  for (const { place } of uses) wanted[place]++;
  for (let round = 0; round < FITTING.rounds; round++) {
    const given = wanted.map(() => 0.1);
    for (const { cosines } of uses) {
      const odds = cosines.map(
        (cosine, place) => wanted[place] && Math.exp(FITTING.sharpness * (cosine + offsets[place])),
      );
      const total = odds.reduce((a, b) => a + b);
      odds.forEach((one, place) => (given[place] += one / total));
    }
    wanted.forEach(
      (count, place) =>
        (offsets[place] += Math.log((count + 0.1) / given[place]) / FITTING.sharpness),
    );
  }
  return offsets;
}

/** The uses that an inventory names, which must be read before it can be learnt from. */
export function usesNamed(reading: Reading, { senses, codes }: Inventory): number[] {
  return [...senses.flatMap(({ suggested }) => suggested), ...codes.map(({ use }) => use)].flatMap(
    (id) => reading.usesOf(id),
  );
}

export function likeliest(probabilities: number[]): number {
  return probabilities.indexOf(Math.max(...probabilities));
}

/**
 * Gives a use the sense whose examples' mean is nearest. It learns in one pass, and can leave out
 * any one example, so that no use is ever judged by its own code. Senses are places in the inventory.
 */
export class Classifier {
  /** By use. `place` is -1 for unclear. */
  readonly coded = new Map<number, Code & { place: number }>();
  private readonly suggested = new Map<number, number>();
  private readonly sums: Float32Array[];
  private readonly squares: number[];
  private readonly examples: number[];
  /** By sense: its codes among the random ones, which say how common it is. */
  private readonly drawn: number[];
  private readonly offsets: number[];
  private readonly sharpness: number;

  constructor(
    private readonly reading: Reading,
    { senses, codes }: Inventory,
  ) {
    const width = reading.base.length > 0 ? reading.point(reading.base[0]).length : 0;
    this.sums = senses.map(() => new Float32Array(width));
    this.examples = senses.map(() => 0);
    this.drawn = senses.map(() => 0);
    const add = (place: number, use: number, weight: number): void => {
      const [sum, point] = [this.sums[place], reading.point(use)];
      for (let i = 0; i < width; i++) sum[i] += weight * point[i];
      this.examples[place]++;
    };

    for (const code of codes.filter(({ stale }) => !stale)) {
      const place = senses.findIndex(({ id }) => id === code.sense);
      for (const use of reading.usesOf(code.use)) this.coded.set(use, { ...code, place });
    }
    for (const [use, { place, random }] of this.coded) {
      if (place < 0) continue;
      add(place, use, 1);
      this.drawn[place] += Number(random === true);
    }
    senses.forEach(({ suggested }, place) => {
      const uses = suggested
        .flatMap((id) => reading.usesOf(id))
        .filter((use) => !this.coded.has(use));
      for (const use of uses) {
        add(place, use, SUGGESTIONS_WORTH / Math.max(uses.length, SUGGESTIONS_WORTH));
        this.suggested.set(use, place);
      }
    });
    this.squares = this.sums.map((sum) => dot(sum, sum));
    const grouped = [...this.suggested].map(([use, place]) => ({
      place,
      cosines: this.cosines(use),
    }));
    // The groups' sizes are believed less as codes come in.
    const worth = SUGGESTIONS_WORTH * senses.length;
    this.offsets = offsetsOf(grouped, senses.length).map(
      (offset) => (offset * worth) / (worth + this.coded.size),
    );

    const clear = [...this.coded].filter(([, { place }]) => place >= 0);
    const tested = clear.map(([use, { place }]) => ({ use, place, cosines: this.cosines(use) }));
    const fits = SHARPNESS.map((sharpness, at) =>
      tested.reduce(
        (sum, { use, place, cosines }) =>
          sum + Math.log(0.01 + this.soften(cosines, sharpness, use)[place]),
        at === 0 ? 2 : 0,
      ),
    );
    this.sharpness = SHARPNESS[likeliest(fits)];
  }

  /** Whether any sense has an example in these texts. */
  get hasLearnt(): boolean {
    return this.examples.some(Boolean);
  }

  /** By sense, without regard to the use's own code. */
  probabilities(use: number, point?: Float32Array): number[] {
    return this.soften(this.cosines(use, point), this.sharpness, use);
  }

  /** The user's word where there is one. Otherwise a guess, which until any use is coded keeps to the groups. */
  senseOf(use: number, point?: Float32Array): { place: number; confidence: number } {
    const code = this.coded.get(use);
    if (code || !this.hasLearnt) return { place: code?.place ?? -1, confidence: code ? 1 : 0 };
    const probabilities = this.probabilities(use, point);
    const place =
      (this.coded.size === 0 ? this.suggested.get(use) : undefined) ?? likeliest(probabilities);
    return { place, confidence: probabilities[place] };
  }

  /** By sense: the cosine with the mean of its other examples. -1 where it has none. */
  cosines(use: number, point = this.reading.point(use)): number[] {
    const own = this.coded.get(use)?.place;
    return this.sums.map((sum, place) => {
      const [product, less] = [dot(point, sum), Number(place === own)];
      if (this.examples[place] === less) return -1;
      return (
        (product - less) /
        Math.sqrt(Math.max(1e-9, this.squares[place] - 2 * less * product + less))
      );
    });
  }

  private soften(cosines: number[], sharpness: number, use: number): number[] {
    const code = this.coded.get(use);
    const odds = cosines.map((cosine, place) => {
      const others = this.drawn[place] - Number(code?.random === true && code.place === place);
      return (others + 2) * Math.exp(sharpness * (cosine + this.offsets[place]));
    });
    const total = odds.reduce((a, b) => a + b, 0);
    return odds.map((one) => one / total);
  }
}
