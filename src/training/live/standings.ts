import { placesOf } from "../../numeric/indices";
import { cosinesWith, meanRow } from "../../numeric/padded-rows";
import { Shortlist } from "../../numeric/shortlist";
import { type Glimpse, releaseCopies } from "../run";
import type { TrainingSet } from "../training-set";

/** The commonest rows fix a mean well enough. */
const MEAN_ROWS = 2000;

/** One matrix of a glimpse, by model word. */
export class Space {
  private readonly places: Int32Array;
  private readonly mean: Float32Array;

  constructor(
    readonly matrix: Float32Array,
    private readonly words: Int32Array,
    stride: number,
    /** The rows' mean, if absent. */
    private readonly centre?: Float32Array,
    private readonly isShown: (word: number) => boolean = () => true,
  ) {
    this.places = placesOf(words);
    this.mean = meanRow(matrix, stride, Array(Math.min(MEAN_ROWS, words.length)).fill(1));
  }

  /** -1 if it has none. */
  rowOf(word: number): number {
    return this.places[word] ?? -1;
  }

  /** Nearest first. The word must have a row. */
  nearest(word: number, limit: number): number[] {
    const cosines = cosinesWith(this.matrix, this.centre ?? this.mean, this.rowOf(word));
    const best = new Shortlist<number>(limit);
    for (let row = 0; row < cosines.length; row++) {
      const other = this.words[row];
      if (best.admits(cosines[row]) && other !== word && this.isShown(other))
        best.add(other, cosines[row]);
    }
    return best.items;
  }

  /** Less the mean, without which a young model's vectors all point one way. */
  vector(word: number): Float32Array | undefined {
    const start = this.rowOf(word) * this.mean.length;
    return start < 0 ? undefined : this.mean.map((value, i) => this.matrix[start + i] - value);
  }
}

/** The latest vectors of a run. The pooled ones stay for as long as some period has none of its own. */
export class Standings {
  pooled?: Space;
  periods: (Space | undefined)[];
  /** By model word: 1 if some period has a row for it. */
  private readonly present: Uint8Array;

  constructor(readonly data: TrainingSet) {
    this.periods = data.rows.map(() => undefined);
    this.present = new Uint8Array(data.vocabulary.words.length);
    for (const { words } of data.rows) for (const word of words) this.present[word] = 1;
  }

  has(word: number): boolean {
    return this.present[word] === 1;
  }

  take({ stride, pooled, periods, centre }: Glimpse): void {
    const { rows, vocabulary } = this.data;
    const earlier = this.matrices;
    if (pooled) {
      const words = Int32Array.from(vocabulary.words.keys());
      this.pooled = new Space(pooled, words, stride, centre, (word) => this.has(word));
    }
    this.periods = rows.map(({ words }, period) => {
      const matrix = periods?.[period];
      return matrix && new Space(matrix, words, stride, centre ?? new Float32Array(stride));
    });
    if (this.periods.every(Boolean)) this.pooled = undefined;
    releaseCopies(earlier.filter((matrix) => !this.matrices.includes(matrix)));
  }

  private get matrices(): Float32Array[] {
    return [this.pooled, ...this.periods].flatMap((space) => (space ? [space.matrix] : []));
  }
}
