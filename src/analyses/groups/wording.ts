import { spoken } from "../../corpus/periods";
import { isPositive, rounded, spokenP } from "../../numeric/statistics/significance";
import type { Cell } from "../../ports/csv";
import { FEWEST_UNITS, type PeriodGap } from "./gap";
import type { Finding, Member, Pair } from "./pair";

/** A pair as it is shown. */
export interface NamedPair extends Pair {
  groups: [string, string];
  /** What a member is: a facet, "document", or else just "member". */
  member: string;
  /** Whether their texts fall in different years of a period. */
  inTurns?: boolean;
  /** What counts once: a facet, or "document". */
  unit: string;
}

export interface PairVerdict {
  headline: string;
  detail: string;
  cautions: string[];
}

const HEADLINES: Record<Finding, string> = {
  converge: "converge",
  diverge: "grow apart",
  apart: "differ, with no clear trend",
  shifting: "differ within periods, but in no lasting way",
  alike: "show no clear difference",
  untested: "have too few uses to compare",
};
const NAMED = 3;

function someOf(members: Member[]): string {
  const names = members.slice(0, NAMED).map(({ name }) => name);
  const others = members.length - names.length;
  return [...names, ...(others > 0 ? [`any of ${others} more`] : [])].join(" or ");
}

function cautionsOn(pair: NamedPair): string[] {
  const { finding, members, groups, member, pByMember, inTurns = false } = pair;
  const carriers = members.filter(({ carries }) => carries);
  const hasTrend = finding === "converge" || finding === "diverge";
  const fragile = members.filter(
    (one) => hasTrend && !one.carries && !isPositive(one.trend ?? null),
  );
  const lost = hasTrend ? "trend" : "difference";
  return [
    inTurns &&
      finding !== "alike" &&
      "Within a period the groups' texts are mostly of different years, so what parts them may be the events of those years.",
    carriers.length > 0 &&
      `One member carries this. Without ${someOf(carriers)}, most of the ${lost} is gone, or too little is left to tell.`,
    finding === "apart" &&
      pByMember !== undefined &&
      !isPositive({ p: pByMember }) &&
      `With each ${member} counted once, the difference could be chance (${spokenP(pByMember)}): it may be the habits of a few.`,
    fragile.length > 0 && `Without ${someOf(fragile)}, the trend could be chance.`,
    ...members.map(
      ({ name, share, group }) =>
        share > 0.5 &&
        `${name} has ${Math.round(100 * share)}% of the uses read for ${groups[group]}.`,
    ),
  ].filter((caution) => caution !== false);
}

/** `labels` are the periods'. */
export function verdictOnPair(pair: NamedPair, labels: string[]): PairVerdict {
  const { finding, groups, periods, trend, unit, usual } = pair;
  const headline = `${groups.join(" and ")} ${HEADLINES[finding]}`;
  const needs = `${FEWEST_UNITS} of each group, counting each ${unit} once`;
  if (finding === "untested")
    return { headline, detail: `In the periods that have both, it takes ${needs}.`, cautions: [] };
  const at = ({ size, period }: PeriodGap): string =>
    `${size.toFixed(2)} in ${spoken(labels[period])}`;
  const course = trend
    ? `Their distance is ${at(periods[0])} and ${at(periods.at(-1)!)} (trend: ${spokenP(trend.p)}).`
    : `No trend can be measured: that takes two periods with ${needs}.`;
  const within =
    usual && isPositive(usual) && periods.length > 1
      ? ` In the average period it is ${usual.size.toFixed(2)} (${spokenP(usual.p)}).`
      : "";
  const detail = `${course}${within} The part that holds across periods is ${pair.size!.toFixed(2)} (${spokenP(pair.p!)}, permuting each ${unit}).`;
  return { headline, detail, cautions: cautionsOn(pair) };
}

export function gapSheet(pairs: NamedPair[], labels: string[]): Cell[][] {
  return [
    "first second period distance low high first_units second_units finding trend_p".split(" "),
    ...pairs.flatMap(({ groups, periods, finding, trend }) =>
      periods.map(({ period, size, atLeast, atMost, units }) => [
        ...[...groups, labels[period], ...[size, atLeast, atMost].map(rounded), ...units],
        ...[finding, rounded(trend?.p)],
      ]),
    ),
  ];
}

export function memberSheet(pairs: NamedPair[]): Cell[][] {
  return [
    "first second left_out group share distance trend trend_p carries".split(" "),
    ...pairs.flatMap(({ groups, members }) =>
      members.map(({ name, group, share, size, trend, carries }) => [
        ...[...groups, name, groups[group]],
        ...[share, size, trend?.change, trend?.p].map(rounded),
        carries,
      ]),
    ),
  ];
}
