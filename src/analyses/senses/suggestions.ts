import { mean, sum } from "simple-statistics";
import { range } from "../../numeric/indices";
import { centreRows, dotRows, products, rowCount, type Rows, transpose } from "../../numeric/rows";
import type { Task } from "../../ports/task";
import { clustersOf } from "./clusters";
import type { Sense } from "./inventory";
import type { Reading } from "./reading";

const FEWEST_USES = 30;
export const MOST_CLUSTERED = 500;
const MOST_SENSES = 5;
const FEWEST_DOCUMENTS = 5;
const TESTED = 750;
/** The words that say what a use is about stand this far from it, clear of any phrase. */
const [NEAREST, FURTHEST] = [3, 8];
/** Chosen on DWUG EN, to lie above six in ten of the words to which people gave one sense. */
const SEVERAL = 0.0135;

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
export async function signOfSenses(reading: Reading, task?: Task): Promise<number> {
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

export function groupsOf(reading: Reading, uses: number[], most: number): string[][] {
  const { periodOf, periods } = reading.text;
  const documents = uses.map((use) => reading.uses.document(use));
  // A period of a few files shows nothing of where its documents end.
  const units = documents.map((document, at) =>
    periods[periodOf[document]].documents < FEWEST_DOCUMENTS ? at : documents.indexOf(document),
  );
  const origins = { periods: documents.map((document) => periodOf[document]), units };
  const groups = clustersOf(
    uses.map((use) => reading.point(use)),
    origins,
    most,
  );
  return groups.map((group) => group.map((at) => reading.idOf(uses[at])));
}

/** Groups of uses that may be senses. Many words have one. */
export async function suggestSenses(reading: Reading, task?: Task): Promise<Sense[]> {
  const uses = reading.base.slice(0, MOST_CLUSTERED);
  const isSeveral = uses.length >= FEWEST_USES && (await signOfSenses(reading, task)) > SEVERAL;
  const groups = isSeveral
    ? groupsOf(reading, uses, MOST_SENSES)
    : [uses.map((use) => reading.idOf(use))];
  return groups.map((suggested, at) => ({ id: at + 1, suggested }));
}
