import { sum } from "simple-statistics";
import { range } from "../../numeric/indices";
import { seededRandom } from "../../numeric/random";
import {
  addRow,
  dotRows,
  normaliseRow,
  rowOf,
  type Rows,
  stack,
  transpose,
  zeroRows,
} from "../../numeric/rows";
import { Shortlist } from "../../numeric/shortlist";
import { dot } from "../../numeric/vectors";

const NEIGHBOURS = 20;
const SWEEPS = 60;
const STARTS = 6;
/** One more cluster must raise the modularity by this much. */
const CLUSTER_COST = 0.08;

/** How much the mode of time counts, beside each of the others. */
const TIME_WEIGHT = 1.5;
/** Standard errors. */
const CERTAIN = 2.5;

/** Joins each point to its nearest, by their cosine. */
interface Graph {
  edges: { from: number; to: number; weight: number }[];
  degrees: Float64Array;
}

function graphOf(points: Float32Array[]): Graph {
  const nearest = points.map(
    () => new Shortlist<number>(Math.min(NEIGHBOURS, Math.ceil(points.length / 5))),
  );
  points.forEach((point, a) => {
    for (let b = 0; b < a; b++) {
      const cosine = dot(point, points[b]);
      if (nearest[a].admits(cosine)) nearest[a].add(b, cosine);
      if (nearest[b].admits(cosine)) nearest[b].add(a, cosine);
    }
  });
  const degrees = new Float64Array(points.length);
  const edges = nearest.flatMap(({ entries }, from) =>
    entries.map(({ item: to, score }) => {
      const weight = Math.max(score, 1e-3);
      degrees[from] += weight;
      degrees[to] += weight;
      return { from, to, weight };
    }),
  );
  return { edges, degrees };
}

/** The graph's slowest modes after the constant one, a row each, by subspace iteration. */
function modesOf({ edges, degrees }: Graph, count: number): Rows {
  const size = degrees.length;
  const random = seededRandom(size);
  const roots = degrees.map(Math.sqrt);
  const modes = zeroRows(count + 1, size);
  modes.values.set(modes.values.map(() => random() - 0.5));
  modes.values.set(roots);
  const weights = edges.map(({ from, to, weight }) => weight / (roots[from] * roots[to]));
  for (let sweep = 0; sweep < SWEEPS; sweep++)
    for (let mode = 0; mode <= count; mode++) {
      const [row, before] = [rowOf(modes, mode), rowOf(modes, mode).slice()];
      // A little of the old value stays, so that no mode with a negative eigenvalue wins.
      for (let at = 0; at < size; at++) row[at] /= 4;
      for (let at = 0; at < edges.length; at++) {
        const { from, to } = edges[at];
        row[from] += weights[at] * before[to];
        row[to] += weights[at] * before[from];
      }
      for (let earlier = 0; earlier < mode; earlier++)
        addRow(modes, mode, modes, earlier, -dotRows(modes, mode, modes, earlier));
      normaliseRow(modes, mode);
    }
  return { width: size, values: modes.values.subarray(size) };
}

/** When each point was written, and where. Points of one unit say nothing of each other's time. */
export interface Origins {
  periods: number[];
  units: number[];
}

/**
 * How late each point's neighbours are, at the cut in time that parts the graph best. It leads the
 * clusters to a sense that came or went. A point's own date never enters its value, and all are 0
 * unless neighbours are alike in date beyond chance.
 */
function timeMode(graph: Graph, { periods, units }: Origins): Float64Array {
  const edges = graph.edges.filter(({ from, to }) => units[from] !== units[to]);
  const centred = (values: Float64Array): Float64Array => {
    const middle = values.reduce((a, b) => a + b) / values.length;
    return values.map((value) => value - middle);
  };
  const cuts = [...new Set(periods)].map((cut) => {
    const late = centred(Float64Array.from(periods, (period) => Number(period >= cut)));
    // Edges between the same two units rise and fall together.
    const between = new Map<number, number>();
    for (const { from, to, weight } of edges) {
      const pair =
        Math.min(units[from], units[to]) * units.length + Math.max(units[from], units[to]);
      between.set(pair, (between.get(pair) ?? 0) + weight * late[from] * late[to]);
    }
    const sums = [...between.values()];
    return { late, errors: sum(sums) / (Math.hypot(...sums) || 1) };
  });
  const { late, errors } = cuts.reduce((best, next) => (next.errors > best.errors ? next : best));
  if (errors < CERTAIN) return late.fill(0);

  const [once, twice, degrees] = range(0, 3).map(() => new Float64Array(late.length));
  const joined = new Map<number, number>();
  for (const { from, to, weight } of edges)
    for (const [a, b] of [
      [from, to],
      [to, from],
    ]) {
      once[a] += weight * late[b];
      degrees[a] += weight;
      joined.set(a * late.length + b, (joined.get(a * late.length + b) ?? 0) + weight);
    }
  for (const [pair, weight] of joined) {
    const [a, b] = [Math.floor(pair / late.length), pair % late.length];
    twice[a] += (weight * (once[b] - weight * late[a])) / (degrees[a] * degrees[b]);
  }
  const mode = centred(twice);
  const length = Math.hypot(...mode) || 1;
  return mode.map((value) => (TIME_WEIGHT * value) / length);
}

/** Spherical k-means of rows of length 1: the best of a few seeded starts. */
function kMeans(rows: Rows, size: number, count: number): number[] {
  const random = seededRandom(size, count);
  let best = { fit: -Infinity, labels: [] as number[] };
  for (let start = 0; start < STARTS; start++) {
    let centres = stack(range(0, count).map(() => rowOf(rows, Math.floor(random() * size))));
    const labels = new Array<number>(size);
    let fit = 0;
    for (let step = 0; step < 15; step++) {
      const sums = zeroRows(count, rows.width);
      fit = 0;
      for (let row = 0; row < size; row++) {
        let nearest = -Infinity;
        for (let centre = 0; centre < count; centre++) {
          const cosine = dotRows(rows, row, centres, centre);
          if (cosine > nearest) [nearest, labels[row]] = [cosine, centre];
        }
        fit += nearest;
        addRow(sums, labels[row], rows, row);
      }
      for (let centre = 0; centre < count; centre++) normaliseRow(sums, centre);
      centres = sums;
    }
    if (fit > best.fit) best = { fit, labels };
  }
  return best.labels;
}

function modularity({ edges, degrees }: Graph, labels: number[], count: number): number {
  const total = degrees.reduce((sum, degree) => sum + degree, 0);
  const held = new Float64Array(count);
  degrees.forEach((degree, at) => (held[labels[at]] += degree / total));
  const inside = edges.reduce(
    (sum, { from, to, weight }) => sum + (labels[from] === labels[to] ? 2 * weight : 0),
    0,
  );
  return held.reduce((left, share) => left - share * share, inside / total);
}

/** Spectral clustering into two clusters or up to `most`. Gives each one's points, largest first. */
export function clustersOf(points: Float32Array[], most: number, origins?: Origins): number[][] {
  const size = points.length;
  const graph = graphOf(points);
  const time = origins ? timeMode(graph, origins) : new Float64Array(size);
  const modes = Float64Array.from([...time, ...modesOf(graph, most).values]);
  const tries = range(2, most + 1).map((count) => {
    const rows = transpose({ width: size, values: modes.subarray(0, (count + 1) * size) });
    for (let row = 0; row < size; row++) normaliseRow(rows, row);
    const labels = kMeans(rows, size, count);
    return { count, labels, worth: modularity(graph, labels, count) - CLUSTER_COST * count };
  });
  const { count, labels } = tries.reduce((best, next) => (next.worth > best.worth ? next : best));
  return range(0, count)
    .map((cluster) => range(0, size).filter((at) => labels[at] === cluster))
    .filter(({ length }) => length > 0)
    .sort((a, b) => b.length - a.length);
}
