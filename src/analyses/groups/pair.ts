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

/** `shifting` groups differ within periods, but in another way in each. */
export type Finding = "converge" | "diverge" | "apart" | "shifting" | "alike" | "untested";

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
  /** The distance that lasts through the periods, and how often chance would part the groups so. */
  size?: number;
  p?: number;
  /** The same p with members permuted, where they are not the unit already. */
  pByMember?: number;
  /** The mean distance within a period. */
  usual?: { size: number; p: number };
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
  /** By unit of the partition: a number for its member, and that member's name. */
  members: number[];
  names: string[];
  /** Whether members are the units, in place of documents. */
  byMember?: boolean;
}

export function pairBudget(cells: number): Budget {
  return { unitsPerCell: Math.max(60, Math.ceil(3000 / cells)), uses: 8000, usesPerUnit: 3 };
}

function rootOf(squared?: number): number | undefined {
  return squared && Math.sqrt(Math.max(0, squared));
}

/** The squared distance that a finding rests on. */
function measureOf(finding: Finding, { overall, usual }: Gap): number | undefined {
  return finding === "shifting" ? usual?.squared : overall;
}

function findingOf({ overall, usual, trend }: Gap, p: number): Finding {
  if (overall === undefined) return "untested";
  // Groups with one mix of unlike members are closer than chance. That may vary, but is no distance.
  if (trend && isPositive(trend) && usual!.squared > 0)
    return trend.change < 0 ? "converge" : "diverge";
  if (isPositive({ p })) return "apart";
  return isPositive(usual ?? null) ? "shifting" : "alike";
}

function carried(finding: Finding, whole: Gap, without: Gap): Member["carries"] {
  // Both are of squared distances, so a quarter is half the distance.
  const falls = (part = 0, all: number): boolean => part / all < 1 / 4;
  if (finding === "converge" || finding === "diverge")
    return falls(without.trend?.change, whole.trend!.change) ? "trend" : undefined;
  const all = measureOf(finding, whole)!;
  if (finding !== "alike" && all > 0 && falls(measureOf(finding, without), all))
    return "difference";
}

export function comparePair(drawn: Sample, setting: PairSetting): Pair {
  const { cells, space, floor, seed, names, byMember } = setting;
  if (drawn.ends.length === 0) return { finding: "untested", periods: [], members: [] };
  const pOf = (permuted: Sample): number =>
    pBetweenGroups(usageOf(permuted, pointsOf(permuted, space)), seededRandom(seed));
  const eachMember = oneUnitAnAuthor(drawn, setting.members, seededRandom(seed, 1));
  const p = pOf(byMember ? eachMember : drawn);
  const pByMember =
    !byMember && eachMember.ends.length < drawn.ends.length ? pOf(eachMember) : undefined;

  const pooled = byMember ? pooledByAuthor(drawn, setting.members) : undefined;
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
  const members = [...groupBy(unitOf.keys(), (use) => names[drawn.units[unitOf[use]]])]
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
      return {
        ...member,
        size: rootOf(measureOf(finding, without)),
        trend: without.trend,
        carries,
      };
    });
  const { periods, overall, trend } = gap;
  const usual = gap.usual && { size: rootOf(gap.usual.squared)!, p: gap.usual.p };
  return { finding, periods, size: rootOf(overall), p, pByMember, usual, trend, members };
}
