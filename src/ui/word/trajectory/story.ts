import { type Period, spanLabel, spoken } from "../../../study/api/corpus";
import type { Landmark, Movement, Trajectory } from "../../../study/api/words";

/** A title contrasts two ends only for a word that moved further than this share of its peers. */
const UNUSUAL = 0.8;
const NAMED = 3;

const list = new Intl.ListFormat("en-GB");

function named(landmarks: Landmark[]): string {
  return list.format(landmarks.slice(0, NAMED).map(({ word }) => word));
}

export function isCloseIn(landmark: Landmark, period: number): boolean {
  return landmark.close.some((sighting) => sighting.period === period);
}

/** What the map shows, in one line that claims no more than who was near when. */
export function storyOf({ paths, landmarks }: Trajectory, periods: Period[]): string {
  const subject = list.format(paths.map(({ label }) => `“${label}”`));
  if (paths.length > 1) return `${subject} among their neighbours`;
  const [{ ends, movement }] = paths;
  const [from, to] = ends.map((period) => spoken(periods[period].label));
  if (ends[0] === ends[1]) return `${subject} among its neighbours in ${from}`;

  const [early, late] = ends.map((period) => closestIn(landmarks, period));
  const kept = early.filter((mark) => late.includes(mark));
  const [left, met] = [early, late].map((side) => side.filter((mark) => !kept.includes(mark)));
  const keptItsNearest = kept.includes(early[0]) && kept.includes(late[0]);
  if (movement && movement.exceeds >= UNUSUAL && !keptItsNearest && left[0] && met[0])
    return `${subject}: near ${named(left)} in ${from}, but ${named(met)} in ${to}`;
  const lasting = kept.filter((mark) => mark.lasting);
  const stayed = keptItsNearest || !movement || movement.exceeds <= 0.5;
  return stayed && lasting.length >= 2
    ? `${subject}: near ${named(lasting)} in ${from}, and still in ${to}`
    : `${subject} among its neighbours, from ${from} to ${to}`;
}

function closestIn(landmarks: Landmark[], period: number): Landmark[] {
  const similarity = ({ close }: Landmark): number =>
    close.find((sighting) => sighting.period === period)!.similarity;
  return landmarks
    .filter((mark) => isCloseIn(mark, period))
    .sort((a, b) => similarity(b) - similarity(a));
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
