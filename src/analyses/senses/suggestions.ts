import { mean, sum } from "simple-statistics";
import { range } from "../../numeric/indices";
import {
  centreRows,
  dotRows,
  products,
  rowCount,
  type Rows,
  stack,
  transpose,
} from "../../numeric/rows";
import type { Task } from "../../ports/task";
import { distanceOf, pointSetOf, splitGroups, sumCells } from "../contexts/point-sets";
import { clustersOf, type Origins } from "./clusters";
import type { Sense } from "./inventory";
import type { Reading } from "./reading";

const FEWEST_USES = 30;
export const MOST_CLUSTERED = 500;
const MOST_SENSES = 5;
const FEWEST_DOCUMENTS = 5;
const TESTED = 750;
/** The words that say what a use is about stand this far from it, clear of any phrase. */
const [NEAREST, FURTHEST] = [3, 8];
/** Chosen on DWUG EN, to lie above just over half of the words to which people gave one sense. */
const SEVERAL = 0.012;
/** Groups whose means an encoder puts nearer than this are one sense. Chosen on DWUG EN. */
const APART = 0.28;

/** The Hilbert–Schmidt criterion of two views of the same uses: 0 where neither foretells the other. */
function dependence(a: Rows, b: Rows): number {
  const uses = rowCount(a);
  for (const view of [a, b]) centreRows(view);
  const [ownA, ownB] = [a, b].map((view) =>
    range(0, uses).map((use) => dotRows(view, use, view, use)),
  );
  const across = products(transpose(a), transpose(b)).values.reduce(
    (total, value) => total + value * value,
    0,
  );
  // What each use adds by being like itself, and what centring adds.
  const chance = sum(ownA.map((square, use) => square * ownB[use])) + mean(ownA) * mean(ownB);
  return (across - chance) / uses ** 2;
}

/**
 * Senses differ both in the words next to them and in what they are about, so one foretells the
 * other. A word whose uses all have much the same subject needs more of that to count.
 */
async function signOfSenses(reading: Reading, task?: Task): Promise<number> {
  const { own, base } = reading;
  const { contexts } = await reading.contexts(
    base.slice(0, TESTED).sort((a, b) => a - b),
    task,
  );
  const subject = centreRows(own.between(contexts, 1, FURTHEST));
  return (
    dependence(own.adjacent(contexts), own.between(contexts, NEAREST, FURTHEST)) /
    dotRows(subject, 0, subject, 0)
  );
}

function originsOf({ text, uses }: Reading, some: number[]): Origins {
  const documents = some.map((use) => uses.document(use));
  const periods = documents.map((document) => text.periodOf[document]);
  // A period of a few files shows nothing of where its documents end.
  const units = documents.map((document, at) =>
    text.periods[periods[at]].documents < FEWEST_DOCUMENTS ? at : documents.indexOf(document),
  );
  return { periods, units };
}

export function groupsOf(reading: Reading, uses: number[], most: number): number[][] {
  const points = uses.map((use) => reading.point(use));
  // An encoder tells senses apart unaided, and dates would only lead it to subjects.
  const origins = reading.isEncoded ? undefined : originsOf(reading, uses);
  return clustersOf(points, most, origins).map((group) => group.map((at) => uses[at]));
}

/** Clusters also part subjects and phrases, which an encoder reads as one sense. */
function byEncoder(reading: Reading, uses: number[]): number[][] {
  const distance = (...pair: number[][]): number => {
    const points = stack(pair.flat().map((use) => reading.encoded(use)));
    const cells = pair.flatMap((group, side) => group.map(() => side));
    const set = pointSetOf({ cells, ends: range(1, cells.length + 1) }, points);
    const sums = sumCells(set, 2);
    return distanceOf(set, sums, splitGroups(sums), 0).size;
  };
  let groups = groupsOf(reading, uses, MOST_SENSES);
  for (;;) {
    const [nearest] = groups
      .flatMap((a, at) => groups.slice(0, at).map((b) => ({ a, b, size: distance(a, b) })))
      .sort((one, other) => one.size - other.size);
    if (!nearest || nearest.size >= APART) return groups;
    const { a, b } = nearest;
    groups = [[...a, ...b], ...groups.filter((group) => group !== a && group !== b)];
  }
}

async function suggestedGroups(reading: Reading, uses: number[], task?: Task): Promise<number[][]> {
  if (uses.length < FEWEST_USES) return [uses];
  if (reading.isEncoded) return byEncoder(reading, uses);
  const isSeveral = (await signOfSenses(reading, task)) > SEVERAL;
  return isSeveral ? groupsOf(reading, uses, MOST_SENSES) : [uses];
}

/** Groups of uses that may be senses, the largest first. Many words have one. */
export async function suggestSenses(reading: Reading, task?: Task): Promise<Sense[]> {
  const uses = reading.base.slice(0, MOST_CLUSTERED);
  const groups = await suggestedGroups(reading, uses, task);
  return groups
    .sort((a, b) => b.length - a.length)
    .map((group, at) => ({ id: at + 1, suggested: group.map((use) => reading.idOf(use)) }));
}
