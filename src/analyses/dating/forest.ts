import { type Random, seededRandom } from "../../numeric/random";

/** Breiman's random forest: bootstrap samples, √features tried at a node, Gini, no pruning. */
export interface Tree {
  /** By node: the feature that it tests, or -1 in a leaf. */
  features: Int32Array;
  thresholds: Float32Array;
  /** By node: the child for values up to the threshold, which the other follows; in a leaf, the class. */
  targets: Int32Array;
}

export interface Examples {
  rows: Float32Array[];
  /** By row: a class, from 0. */
  labels: number[];
}

/** Splits are sought among this many quantiles of each feature, which spares sorting at each node. */
const LEVELS = 32;

export function growForest(examples: Examples, trees: number, seed: number): Tree[] {
  const grower = new Grower(examples);
  return Array.from({ length: trees }, (_, tree) => grower.grow(seededRandom(seed, tree)));
}

/** The share of the trees that vote for each class. */
export function votes(forest: Tree[], row: Float32Array, classes: number): Float64Array {
  const counts = new Float64Array(classes);
  for (const { features, thresholds, targets } of forest) {
    let node = 0;
    while (features[node] >= 0)
      node = targets[node] + Number(row[features[node]] > thresholds[node]);
    counts[targets[node]]++;
  }
  return counts.map((count) => count / forest.length);
}

class Grower {
  private readonly labels: Int32Array;
  /** By feature: the upper end of each level but the last, and each row's level. */
  private readonly columns: { cuts: Float32Array; levels: Uint8Array }[];
  private readonly heads = new Int32Array(LEVELS);
  private readonly links: Int32Array;
  private readonly left: Int32Array;

  constructor({ rows, labels }: Examples) {
    this.labels = Int32Array.from(labels);
    this.links = new Int32Array(rows.length);
    this.left = new Int32Array(labels.reduce((a, b) => Math.max(a, b)) + 1);
    const values = new Float32Array(rows.length);
    this.columns = Array.from(rows[0], (_, feature) => {
      rows.forEach((row, index) => (values[index] = row[feature]));
      const sorted = values.toSorted();
      const cuts = new Float32Array(LEVELS - 1).map(
        (_, level) => sorted[Math.floor(((level + 1) * rows.length) / LEVELS)],
      );
      const levels = new Uint8Array(rows.length);
      for (let row = 0; row < rows.length; row++)
        for (let step = LEVELS / 2; step >= 1; step >>= 1)
          if (values[row] > cuts[levels[row] + step - 1]) levels[row] += step;
      return { cuts, levels };
    });
  }

  grow(random: Random): Tree {
    const { labels, columns } = this;
    const nodes = [labels.map(() => Math.floor(random() * labels.length))];
    const [features, thresholds, targets]: number[][] = [[], [], []];
    for (const rows of nodes) {
      const counts = new Int32Array(this.left.length);
      for (const row of rows) counts[labels[row]]++;
      const most = Math.max(...counts);
      const split = most < rows.length ? this.bestSplit(rows, counts, random) : undefined;
      features.push(split?.feature ?? -1);
      thresholds.push(split ? columns[split.feature].cuts[split.level] : 0);
      targets.push(split ? nodes.length : counts.indexOf(most));
      if (!split) continue;
      const { levels } = columns[split.feature];
      nodes.push(
        rows.filter((row) => levels[row] <= split.level),
        rows.filter((row) => levels[row] > split.level),
      );
    }
    return {
      features: Int32Array.from(features),
      thresholds: Float32Array.from(thresholds),
      targets: Int32Array.from(targets),
    };
  }

  /** The least Gini impurity is the greatest sum, over both sides, of Σ count² / size. */
  private bestSplit(
    rows: Int32Array,
    counts: Int32Array,
    random: Random,
  ): { feature: number; level: number } | undefined {
    const { labels, columns, heads, links, left } = this;
    const squares = counts.reduce((sum, count) => sum + count * count, 0);
    let best: { feature: number; level: number } | undefined;
    let bestPurity = 0;
    for (let tries = Math.ceil(Math.sqrt(columns.length)); tries > 0; tries--) {
      const feature = Math.floor(random() * columns.length);
      const { levels } = columns[feature];
      heads.fill(-1);
      for (let i = 0; i < rows.length; i++) {
        links[i] = heads[levels[rows[i]]];
        heads[levels[rows[i]]] = i;
      }
      left.fill(0);
      let moved = 0;
      let leftSquares = 0;
      let rightSquares = squares;
      for (let level = 0; level < LEVELS; level++) {
        if (heads[level] < 0) continue;
        for (let i = heads[level]; i >= 0; i = links[i], moved++) {
          const label = labels[rows[i]];
          rightSquares -= 2 * (counts[label] - left[label]) - 1;
          leftSquares += 2 * left[label]++ + 1;
        }
        if (moved === rows.length) break;
        const purity = leftSquares / moved + rightSquares / (rows.length - moved);
        if (purity > bestPurity) [best, bestPurity] = [{ feature, level }, purity];
      }
    }
    return best;
  }
}
