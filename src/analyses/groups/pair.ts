import { groupBy } from "../../numeric/indices";
import { seededRandom } from "../../numeric/random";
import { isPositive } from "../../numeric/statistics/significance";
import type { Trend } from "../../numeric/statistics/trend";
import { oneUnitAnAuthor, pooledByAuthor } from "../contexts/authors";
import { pBetweenGroups, usageOf } from "../contexts/difference-test";
import { pointSetOf } from "../contexts/point-sets";
import { pointsOf, type PointSpace } from "../contexts/points";
import { type Budget, type Sample, unitsOfUses } from "../contexts/sample";
import { type Gap, gapOf, type PairedCells, type PeriodGap } from "./gap";

/** They make six pairs, which is as many lines as a chart can tell apart. */
export const MOST_GROUPS = 4;
/** The members with the most uses, and no others, are left out in turn. */
export const MOST_MEMBERS = 60;

export type Finding = "converge" | "diverge" | "apart" | "alike" | "untested";

/** A country, a speaker or a document, and what is found without it. */
export interface Member {
  name: string;
  /** 0 or 1: the group in which it has more uses. */
  group: number;
  /** Of that group's uses that were read. */
  share: number;
  /** Absent if too little is left. */
  size?: number;
  trend?: Trend;
  /** What falls by half without it, or can no longer be measured. */
  carries?: "trend" | "difference";
}

/** Two groups' uses of one query, through time. */
export interface Pair {
  finding: Finding;
  periods: PeriodGap[];
  /** Over all periods, and how often chance would part the groups so. */
  size?: number;
  p?: number;
  trend?: Trend;
  /** The largest first. */
  members: Member[];
}

export interface PairSetting {
  cells: PairedCells;
  space: PointSpace;
  /** As in `distanceOf`. */
  floor: number;
  seed: number;
  /** By unit of the partition. Given, they are the units in place of documents. */
  authors?: ArrayLike<number>;
  /** Of a unit of the partition. */
  memberOf(unit: number): string;
}

export function pairBudget(cells: number): Budget {
  return { unitsPerCell: Math.max(60, Math.ceil(3000 / cells)), uses: 8000, usesPerUnit: 3 };
}

function sizeOf({ overall }: Gap): number | undefined {
  return overall && Math.sqrt(Math.max(0, overall));
}

function findingOf({ overall, trend }: Gap, p: number): Finding {
  if (overall === undefined) return "untested";
  if (trend && isPositive(trend)) return trend.change < 0 ? "converge" : "diverge";
  return isPositive({ p }) ? "apart" : "alike";
}

function carried(finding: Finding, whole: Gap, without: Gap): Member["carries"] {
  // Both are of squared distances, so a quarter is half the distance.
  const falls = (part = 0, all: number): boolean => part / all < 1 / 4;
  if (finding === "converge" || finding === "diverge")
    return falls(without.trend?.change, whole.trend!.change) ? "trend" : undefined;
  if (finding === "apart" && whole.overall! > 0 && falls(without.overall, whole.overall!))
    return "difference";
}

export function comparePair(drawn: Sample, setting: PairSetting): Pair {
  const { cells, space, floor, seed, authors, memberOf } = setting;
  if (drawn.ends.length === 0) return { finding: "untested", periods: [], members: [] };
  const random = seededRandom(seed);
  const permuted = authors ? oneUnitAnAuthor(drawn, authors, random) : drawn;
  const p = pBetweenGroups(usageOf(permuted, pointsOf(permuted, space)), random);

  const pooled = authors && pooledByAuthor(drawn, authors);
  const sample = pooled ?? drawn;
  const points = pointsOf(sample, space);
  const gap = gapOf(pointSetOf(sample, points), cells, floor);
  const finding = findingOf(gap, p);
  if (finding === "untested") return { finding, periods: [], members: [] };

  const unitsDrawn = unitsOfUses(drawn);
  const unitOf = pooled ? pooled.origins.map((use) => unitsDrawn[use]) : [...unitsDrawn];
  const groupOf = unitOf.map((unit) => drawn.cells[unit] % 2);
  const within = (uses: Iterable<number>, group: number): number =>
    [...uses].filter((use) => groupOf[use] === group).length;
  const totals = [0, 1].map((group) => within(unitOf.keys(), group));
  const members = [...groupBy(unitOf.keys(), (use) => memberOf(drawn.units[unitOf[use]]))]
    .map(([name, uses]) => {
      const group = Number(2 * within(uses, 1) > uses.length);
      return { name, uses, group, share: within(uses, group) / totals[group] };
    })
    .sort((a, b) => b.share - a.share)
    .slice(0, MOST_MEMBERS)
    .map(({ uses, ...member }): Member => {
      const leftOut = new Uint8Array(unitOf.length);
      for (const use of uses) leftOut[use] = 1;
      const without = gapOf(pointSetOf(sample, points, leftOut), cells, floor);
      const carries = carried(finding, gap, without);
      return { ...member, size: sizeOf(without), trend: without.trend, carries };
    });
  return { finding, periods: gap.periods, size: sizeOf(gap), p, trend: gap.trend, members };
}
