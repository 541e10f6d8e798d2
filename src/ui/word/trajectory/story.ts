import { extent, greatest, pairs } from "d3";
import type { ChangeRow } from "../../../study/api/changes";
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
  row?: Pick<ChangeRow, "finding" | "kind" | "timing">;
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
  const plain = `${subject} among its neighbours, from ${when(stops[0])} to ${when(stops.at(-1)!)}`;

  const [first, last] = sidesOf(stops, during);
  if (!first || !last || first === last) return { title: plain, remarks };
  const [early, late] = [first, last].map(({ period }) => closestIn(landmarks, period));
  const isKept = (mark: Landmark): boolean =>
    isCloseIn(mark, first.period) && isCloseIn(mark, last.period);
  const [left, met] = [early, late].map((side) => side.filter((mark) => !isKept(mark)));
  const keptItsNearest = [early[0], late[0]].every((mark) => mark && isKept(mark));
  if (changed && keptItsNearest && row)
    remarks.push(
      `Its nearest neighbours in ${when(first)} are still close in ${when(last)}, so the change that the test finds may be in only part of its uses.`,
    );
  if (changed && !keptItsNearest && left[0] && met[0]) {
    const title = `${subject}: near ${named(left)} in ${when(first)}, but ${named(met)} in ${when(last)}`;
    return { title, remarks };
  }
  const lasting = early.filter((mark) => isKept(mark) && mark.lasting);
  const title =
    changed === false && keptItsNearest && lasting.length >= 2
      ? `${subject}: near ${named(lasting)} in ${when(first)}, and still in ${when(last)}`
      : plain;
  return { title, remarks };
}

/** Whether the verdict speaks of a change, and not of drift, noise or chance. */
function isChange({ finding, kind }: NonNullable<Tested["row"]>): boolean {
  return kind && kind !== "topic" ? kind !== "noise" : finding === "large";
}

/** The best attested period on each side of a change, as on Changes, or else the outermost. None is thin. */
function sidesOf(stops: Stop[], during?: number[]): (Stop | undefined)[] {
  const sound = stops.filter(({ count }) => !restsOnFew(count));
  if (!during) return [sound[0], sound.at(-1)];
  return [
    sound.filter(({ period }) => period <= during[0]),
    sound.filter(({ period }) => period >= during[1]),
  ].map((side) => greatest(side, ({ count }) => count));
}

/** Explains the line's longest step, if it catches the eye and is not the change that was found. */
function leapRemark(
  stops: Stop[],
  landmarks: Trajectory["landmarks"],
  when: (stop: Stop) => string,
  during?: number[],
): string[] {
  const lengthOf = ([from, to]: Stop[]): number => Math.hypot(to.x - from.x, to.y - from.y);
  const step = greatest(pairs(stops), lengthOf)!;
  const [from, to] = step;
  const [leftmost = 0, rightmost = 0] = extent([...stops, ...landmarks], ({ x }) => x);
  const isTheChange = during && to.period > during[0] && from.period < during[1];
  if (isTheChange || lengthOf(step) <= LEAP * (rightmost - leftmost)) return [];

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

/** Nearest first, without those that have few uses in that period. */
function closestIn(landmarks: Landmark[], period: number): Landmark[] {
  const sighting = ({ close }: Landmark) => close.find((seen) => seen.period === period)!;
  return landmarks
    .filter((mark) => isCloseIn(mark, period) && !restsOnFew(sighting(mark).count))
    .sort((a, b) => sighting(b).similarity - sighting(a).similarity);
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
