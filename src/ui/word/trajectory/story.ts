import { extent, greatest, pairs, sort, sum } from "d3";
import { type ChangeRow, isAboveUsual } from "../../../study/api/changes";
import { type Period, spanLabel, spoken } from "../../../study/api/corpus";
import {
  type Landmark,
  type Movement,
  restsOnFew,
  type Stop,
  type Trajectory,
} from "../../../study/api/words";
import { formatCount } from "../../kit/format";

/** With no test, a word has changed if it moved further than this share of its peers. */
const UNUSUAL = 0.8;
const NAMED = 3;
/** A step across this share of the map is read as a leap. */
const LEAP = 0.25;

const list = new Intl.ListFormat("en-GB");

/** What the test for change found. With no row, it is still running or had too few uses. */
export interface Tested {
  row?: Pick<ChangeRow, "finding" | "kind" | "timing" | "atLeast" | "usual">;
}

export interface Story {
  /** One line that claims no more than who was near when, and no more change than the verdict. */
  title: string;
  /** Where the map and the verdict seem to disagree, why. */
  remarks: string[];
}

/** `tested` is absent for vectors that come without texts. `steady` says that the line is drawn smoothed. */
export function storyOf(
  trajectory: Trajectory,
  periods: Period[],
  { tested, steady }: { tested?: Tested; steady: boolean },
): Story {
  const { paths, landmarks } = trajectory;
  const subject = list.format(paths.map(({ label }) => `“${label}”`));
  if (paths.length > 1) return { title: `${subject} among their neighbours`, remarks: [] };
  const [{ stops, movement }] = paths;
  const when = ({ period }: Stop): string => spoken(periods[period].label);
  if (stops.length === 1)
    return { title: `${subject} among its neighbours in ${when(stops[0])}`, remarks: [] };

  const row = tested?.row;
  const changed = tested ? row && isChange(row) : movement && movement.exceeds >= UNUSUAL;
  const dated = changed ? row?.timing : undefined;
  const periodOf = (wanted: string): number => periods.findIndex(({ label }) => label === wanted);
  const during = dated && [periodOf(dated.still), periodOf(dated.arrival)];
  const drawn = steady ? stops.map((stop) => ({ ...stop, ...stop.steady })) : stops;
  const remarks = row ? leapRemark(drawn, landmarks, when, during) : [];
  if (steady) remarks.push(...smoothingRemark(stops, drawn, landmarks, when));
  const plain = `${subject} among its neighbours, from ${when(stops[0])} to ${when(stops.at(-1)!)}`;

  const [first, last] = sidesOf(stops, during);
  if (!first[0] || !last[0] || first[0] === last[0]) return { title: plain, remarks };
  const [before, after] = [first, last].map((side) =>
    spoken(spanOf(periods, side[0].period, side.at(-1)!.period)),
  );
  const [early, late] = [first, last].map((side) => closestIn(landmarks, side));
  const isKept = (mark: Landmark): boolean =>
    [first, last].every((side) => side.some(({ period }) => isCloseIn(mark, period)));
  const [left, met] = [early, late].map((side) => side.filter((mark) => !isKept(mark)));
  const keptItsNearest = [early[0], late[0]].every((mark) => mark && isKept(mark));
  if (changed && keptItsNearest && row)
    remarks.push(
      `Its nearest neighbours in ${before} are still close in ${after}, so the change that the test finds may be in only part of its uses.`,
    );
  if (changed && !keptItsNearest && left[0] && met[0]) {
    const title = `${subject}: near ${named(left)} in ${before}, but ${named(met)} in ${after}`;
    return { title, remarks };
  }
  const lasting = early.filter((mark) => isKept(mark) && mark.lasting);
  const title =
    changed === false && keptItsNearest && lasting.length >= 2
      ? `${subject}: near ${named(lasting)} in ${before}, and still in ${after}`
      : plain;
  return { title, remarks };
}

/** Whether the verdict speaks of a change, and not of ordinary drift, noise or chance. */
function isChange(row: NonNullable<Tested["row"]>): boolean {
  const { finding, kind } = row;
  if (finding === "none") return false;
  return kind && kind !== "topic" ? kind !== "noise" : finding === "large" || isAboveUsual(row);
}

/**
 * The periods that stand for each side of a change, or else for the two ends. As on Changes, a side has
 * its best attested. If that is thin, all its periods are pooled, and it has none if they are thin still.
 */
function sidesOf(stops: Stop[], during?: number[]): Stop[][] {
  const sound = stops.filter(({ count }) => !restsOnFew(count));
  if (!during) return [sound.slice(0, 1), sound.slice(-1)];
  return [
    stops.filter(({ period }) => period <= during[0]),
    stops.filter(({ period }) => period >= during[1]),
  ].map((side) => {
    const best = greatest(side, ({ count }) => count);
    if (best && sound.includes(best)) return [best];
    return restsOnFew(sum(side, ({ count }) => count)) ? [] : side;
  });
}

function lengthOf([from, to]: Stop[]): number {
  return Math.hypot(to.x - from.x, to.y - from.y);
}

function leapOn(stops: Stop[], landmarks: Trajectory["landmarks"]): number {
  const [leftmost = 0, rightmost = 0] = extent([...stops, ...landmarks], ({ x }) => x);
  return LEAP * (rightmost - leftmost);
}

/** A word that goes out and comes back is smoothed into one that never moved. */
function smoothingRemark(
  stops: Stop[],
  drawn: Stop[],
  landmarks: Trajectory["landmarks"],
  when: (stop: Stop) => string,
): string[] {
  const smoothed = pairs(drawn);
  const hidden = pairs(stops).filter(
    (step, at) =>
      !step.some(({ count }) => restsOnFew(count)) &&
      lengthOf(step) - lengthOf(smoothed[at]) > leapOn(stops, landmarks),
  );
  const [from, to] = greatest(hidden, lengthOf) ?? [];
  if (!from || !to) return [];
  return [
    `Smoothing hides a long step from ${when(from)} to ${when(to)} (${formatCount(from.count)} and ${formatCount(to.count)} uses): compare their neighbours.`,
  ];
}

/** Explains the line's longest step, if it catches the eye and is not the change that was found. */
function leapRemark(
  stops: Stop[],
  landmarks: Trajectory["landmarks"],
  when: (stop: Stop) => string,
  during?: number[],
): string[] {
  const step = greatest(pairs(stops), lengthOf)!;
  const [from, to] = step;
  const isTheChange = during && to.period > during[0] && from.period < during[1];
  if (isTheChange || lengthOf(step) <= leapOn(stops, landmarks)) return [];

  const leap = `The longest step is from ${when(from)} to ${when(to)}`;
  const thin = step.find(({ count }) => restsOnFew(count));
  if (thin)
    return [
      `${leap}, but it rests on only ${thin.count} uses in ${when(thin)}: too few to tell it from chance.`,
    ];
  const finding = during ? "dates the change otherwise" : "finds no unusual change of meaning";
  return [
    `${leap}, but the test ${finding}. It weighs each period by its uses (here ${formatCount(from.count)} and ${formatCount(to.count)}) and sets aside names and fixed phrases, which the map does not.`,
  ];
}

function named(landmarks: Landmark[]): string {
  return list.format(landmarks.slice(0, NAMED).map(({ word }) => word));
}

export function isCloseIn(landmark: Landmark, period: number): boolean {
  return landmark.close.some((sighting) => sighting.period === period);
}

/** Nearest first. Both a neighbour and the term must have enough uses in the periods in which they were close. */
function closestIn(landmarks: Landmark[], side: Stop[]): Landmark[] {
  const found = landmarks.flatMap((mark) => {
    const stops = side.filter(({ period }) => isCloseIn(mark, period));
    const seen = mark.close.filter(({ period }) => stops.some((stop) => stop.period === period));
    const isThin = [stops, seen].some((some) => restsOnFew(sum(some.map(({ count }) => count))));
    return seen.length === 0 || isThin
      ? []
      : { mark, nearness: sum(seen, (one) => one.similarity) };
  });
  return sort(found, ({ nearness }) => -nearness).map(({ mark }) => mark);
}

export function comparisonOf({ exceeds, peers }: Movement): string {
  const others = `${peers} equally frequent words`;
  if (exceeds === 1) return `further than all ${others}`;
  if (exceeds === 0) return `less than all ${others}`;
  if (exceeds >= UNUSUAL) return `further than ${Math.floor(exceeds * 100)}% of ${others}`;
  if (exceeds > 1 - UNUSUAL) return `about as far as ${others}`;
  return `less than ${Math.floor((1 - exceeds) * 100)}% of ${others}`;
}

/** "1840s–1900s", or one period's label. */
export function spanOf(periods: Period[], first: number, last: number): string {
  if (first === last) return periods[first].label;
  const [from, to] = [periods[first], periods[last]];
  return /[-– ]/.test(from.label + to.label)
    ? spanLabel({ from: from.from, to: to.to })
    : `${from.label}–${to.label}`;
}
