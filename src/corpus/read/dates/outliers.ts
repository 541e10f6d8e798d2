import type { DocumentDate } from "../../corpus";

/** The texts of one year. */
export interface YearSize {
  texts: number;
  bytes: number;
}

interface Cluster extends YearSize {
  from: number;
  to: number;
  years: number;
}

/** Years without a text that part two clusters, and that put one far from another. */
const [APART, FAR] = [75, 300];

function clustersOf(sizes: Map<number, YearSize>): Cluster[] {
  const clusters: Cluster[] = [];
  for (const [year, size] of [...sizes].sort(([a], [b]) => a - b)) {
    const next = { ...size, from: year, to: year, years: 1 };
    const last = clusters.at(-1);
    if (last && year - last.to < APART) clusters[clusters.length - 1] = joined(last, next);
    else clusters.push(next);
  }
  return clusters;
}

function joined(a: Cluster, b: Cluster): Cluster {
  return {
    from: Math.min(a.from, b.from),
    to: Math.max(a.to, b.to),
    years: a.years + b.years,
    texts: a.texts + b.texts,
    bytes: a.bytes + b.bytes,
  };
}

/** The further off a cluster is, the more text it takes to show that it is meant. */
function isStray(cluster: Cluster, body: Cluster): boolean {
  const gap = Math.max(cluster.from - body.to, body.from - cluster.to);
  if (gap <= body.to - body.from) return false;
  // A lost digit, or a number that stands for "unknown".
  if (cluster.to < 1000 && body.from >= 1500 && gap >= 1000 && cluster.years <= 3) return true;
  const isUnder = (share: number): boolean =>
    cluster.texts <= body.texts * share && cluster.bytes <= body.bytes * share * 1.5;
  if (gap >= FAR) return isUnder(1 / 3);
  return isUnder(1 / 20) || (cluster.texts === 1 && body.years >= 5 && isUnder(1 / 5));
}

/** The years of the body of a corpus. What lies outside them is little, and far from all the rest. */
export function usualYears(sizes: Map<number, YearSize>): DocumentDate | undefined {
  const clusters = clustersOf(sizes);
  if (clusters.length === 0) return;
  let body = clusters.reduce((most, cluster) => (cluster.texts >= most.texts ? cluster : most));
  for (let others = clusters.filter((cluster) => cluster !== body); ;) {
    const next = others.find((cluster) => !isStray(cluster, body));
    if (!next) return { from: body.from, to: body.to };
    body = joined(body, next);
    others = others.filter((cluster) => cluster !== next);
  }
}
