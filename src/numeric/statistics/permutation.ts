import gammainc from "@stdlib/math-base-special-gammainc";
import { KERNEL } from "../generated/kernel";
import { KernelMemory } from "../kernel-memory";
import { rowCount, rowOf, type Rows } from "../rows";

// The first three moments of a statistic over all permutations have closed forms, so no
// permutation is ever drawn. For distances they are those of Mantel's statistic Σ Aᵢⱼ Bᵢⱼ. With both
// matrices hollow (a zero diagonal, and rows that sum to zero) its mean is zero, and the rest
// follows from three sums of each.

/** Units that share a label: 0 or 1 for two sides, or a year for a trend. */
export interface Label {
  value: number;
  count: number;
}

interface HollowSums {
  squares: number;
  cubes: number;
  /** The trace of the matrix cubed. */
  triangles: number;
}

/** What the units' vectors put into the moments: a factor for each of the labels' sums. */
export type Scatter = HollowSums;

export interface Moments {
  variance: number;
  third: number;
}

const BLOCK = 48;
const MOST_BLOCKS = 3;

let memory: KernelMemory<"hollowSums"> | undefined;

/**
 * Exact for up to 48 rows, and needs 6. More are dealt into blocks, whose average is an unbiased
 * estimate that takes linear time.
 */
export function scatterOf(rows: Rows): Scatter {
  const count = rowCount(rows);
  const stride = Math.ceil(count / BLOCK);
  const blocks = Math.min(stride, MOST_BLOCKS);
  const scatter = { squares: 0, cubes: 0, triangles: 0 };
  for (let first = 0; first < blocks; first++) {
    const n = Math.ceil((count - first) / stride);
    const { squares, cubes: t, triangles: r } = blockSums(rows, first, stride, n);
    // A term for each way in which three pairs of units can overlap, over 2 to 6 distinct units.
    const n2 = n * (n - 1);
    const n3 = n2 * (n - 2);
    const n4 = n3 * (n - 3);
    const n5 = n4 * (n - 4);
    const path = (24 * (t - r)) / n4;
    const fork = (12 * (2 * r - 4 * t)) / n5;
    const apart = (16 * t - 8 * r) / (n5 * (n - 5));
    const repeated = t * (4 / n2 + 24 / n3 + 56 / n4);
    scatter.squares += (2 * squares) / (n * (n - 3)) / blocks;
    scatter.cubes += (repeated + path - 4 * fork + 16 * apart) / blocks;
    scatter.triangles += ((8 * r) / n3 - path + 2 * fork - 8 * apart) / blocks;
  }
  return scatter;
}

function blockSums(rows: Rows, first: number, stride: number, n: number): HollowSums {
  const room = (memory ??= new KernelMemory<"hollowSums">(KERNEL));
  const { width } = rows;
  return room.briefly(() => {
    const [block, products, sums] = [n * width, n * (n + 1), 3].map((count) =>
      room.allocate(2 * count),
    );
    const picked = room.doubles(block, n * width);
    for (let i = 0; i < n; i++) picked.set(rowOf(rows, first + i * stride), i * width);
    room.run.hollowSums(block, n, 8 * width, products, sums);
    const [squares, cubes, triangles] = room.doubles(sums, 3);
    return { squares, cubes, triangles };
  });
}

/** Labels less their mean. */
export function centred(labels: Label[]): Label[] {
  const mean = total(labels, (value) => value) / total(labels, () => 1);
  return labels.map(({ value, count }) => ({ value: value - mean, count }));
}

function total(labels: Label[], term: (value: number) => number): number {
  let sum = 0;
  for (const { value, count } of labels) sum += count * term(value);
  return sum;
}

/**
 * For centred labels a and centred rows y: the statistic is |Σ aᵢ yᵢ|² − Σ own(aᵢ) |yᵢ|², the squared
 * distance between the sides less what each unit adds to it by its own noise.
 */
export function distanceMoments(
  labels: Label[],
  scatter: Scatter,
): Moments & { own: (value: number) => number } {
  // The hollow matrix is M = aaᵀ + u1ᵀ + 1uᵀ less its diagonal, so its sums are sums over labels.
  const n = total(labels, () => 1);
  const aa = total(labels, (a) => a * a);
  const u = (a: number): number => (a * a - aa / (2 * (n - 1))) / (n - 2);
  const own = (a: number): number => a * a + 2 * u(a);
  const u1 = total(labels, u);
  const uu = total(labels, (a) => u(a) * u(a));
  const au = total(labels, (a) => a * u(a));
  const rowSquares = (a: number): number =>
    aa * a * a + 2 * au * a + u(a) * (n * u(a) + 2 * u1) + uu;
  const ownCubes = total(labels, (a) => own(a) * own(a) * own(a));

  const squares = total(labels, (a) => rowSquares(a) - own(a) * own(a));
  const cubes =
    total(labels, (a) => a * a * a) ** 2 +
    total(labels, (a) => u(a) * (6 * aa * a * a + 2 * n * u(a) * u(a))) +
    6 * (au * au + uu * u1) -
    ownCubes;
  const triangles =
    aa ** 3 +
    3 * n * au * au +
    2 * u1 * (u1 * u1 + 3 * n * uu) -
    3 * total(labels, (a) => own(a) * rowSquares(a)) +
    2 * ownCubes;
  const third = scatter.cubes * cubes + scatter.triangles * triangles;
  return { variance: scatter.squares * squares, third, own };
}

/** Of Σ aᵢ sᵢ, for centred labels a and centred scores s with these sums of squares and cubes. */
export function scoreMoments(labels: Label[], squares: number, cubes: number): Moments {
  const n = total(labels, () => 1);
  return {
    variance: (total(labels, (a) => a * a) * squares) / (n - 1),
    third: (total(labels, (a) => a * a * a) * cubes * n) / ((n - 1) * (n - 2)),
  };
}

/** The chance of so large a value, from a gamma curve with these moments (Pearson's type III). */
export function upperTail(value: number, { variance, third }: Moments, leastSkew: number): number {
  if (!(variance > 1e-12)) return 1;
  const shape = 4 / Math.max(leastSkew, third / variance ** 1.5) ** 2;
  return gammainc(Math.max(0, shape + value * Math.sqrt(shape / variance)), shape, true, true);
}

/** One over the number of ways to deal the labels. No permutation test can give a smaller p. */
export function leastP(counts: number[]): number {
  let p = 1;
  let dealt = 0;
  for (const count of counts)
    for (let k = 1; k <= count && p > Number.MIN_VALUE; k++) p *= k / ++dealt;
  return p;
}
