import type { Item } from "../../corpus/text/query";
import { range } from "../../numeric/indices";
import { addRow, dotRows, normaliseRow, type Rows, stack, zeroRows } from "../../numeric/rows";
import { InputError } from "../../ports/input-error";
import type { PointSpace } from "../contexts/points";

/** Each pole as it was typed: a list of words, phrases, patterns or concepts. */
export interface Poles {
  low: string;
  high: string;
}

/** English, and model-labelled. */
export const READY_AXES: (Poles & { name: string })[] = [
  {
    name: "bad to good",
    low: "bad, terrible, awful, poor, wrong, harmful, worst, evil",
    high: "good, excellent, wonderful, fine, right, beneficial, best, splendid",
  },
  {
    name: "danger to safety",
    low: "danger, dangerous, threat, risk, peril, harm",
    high: "safety, safe, secure, protection, stable, sound",
  },
  {
    name: "weak to strong",
    low: "weak, weakness, feeble, fragile, helpless, vulnerable",
    high: "strong, strength, powerful, vigorous, mighty, firm",
  },
  {
    name: "economy to nature",
    low: "economy, business, trade, investment, market, industry",
    high: "nature, forests, rivers, wildlife, soil, trees",
  },
  {
    name: "private to public",
    low: "private, personal, individual, family, home",
    high: "public, government, national, official, state",
  },
  {
    name: "past to future",
    low: "past, old, ancient, former, history, tradition",
    high: "future, new, modern, coming, tomorrow, progress",
  },
  {
    name: "men to women",
    low: "man, men, he, his, father, son, husband",
    high: "woman, women, she, her, mother, daughter, wife",
  },
];

const NEAREST = { among: 5000, listed: 8 };

export interface Axis {
  /** The labels of the items that have vectors: the low pole's, then the high one's. */
  poles: [string[], string[]];
  missing: string[];
  /** Rows of length 1: the axis, and then the axis without each of `dropped`. */
  directions: Rows;
  dropped: string[];
}

/** The sum of these words' rows, of length 1, or zero if none has a vector. */
function vectorOf({ width, tables: [table] }: PointSpace, words: number[]): Rows {
  const vector = zeroRows(1, width);
  for (const id of words)
    table.subarray(id * width, (id + 1) * width).forEach((value, i) => (vector.values[i] += value));
  normaliseRow(vector, 0);
  return vector;
}

/** The way from the mean of one pole's vectors to that of the other's. It is the same at every date. */
export function axisOf(space: PointSpace, items: [Item[], Item[]]): Axis {
  const all = items.flatMap((pole, end) =>
    pole.map(({ label, words, phrases }) => {
      const vector = vectorOf(space, [
        ...words,
        ...phrases.flatMap(({ slots }) => slots.flatMap((ids) => ids ?? [])),
      ]);
      return { label, end, vector, known: dotRows(vector, 0, vector, 0) > 0 };
    }),
  );
  const twice = all.find((one) =>
    all.some(({ label, end }) => label === one.label && end !== one.end),
  );
  if (twice) throw new InputError(`“${twice.label}” is at both poles.`);
  const known = all.filter((one) => one.known);
  const poles = [0, 1].map((end) => known.filter((one) => one.end === end));
  const empty = poles.findIndex(({ length }) => length === 0);
  if (empty >= 0)
    throw new InputError(
      items[empty].length === 0
        ? "Give each pole at least one word."
        : `No word of this pole has a vector: ${items[empty].map(({ label }) => label).join(", ")}.`,
    );

  const droppable = known.filter(({ end }) => poles[end].length > 1);
  const directions = [undefined, ...droppable].map((dropped) => {
    const way = zeroRows(1, space.width);
    poles.forEach((pole, end) => {
      const kept = pole.filter((one) => one !== dropped);
      for (const { vector } of kept) addRow(way, 0, vector, 0, (end ? 1 : -1) / kept.length);
    });
    normaliseRow(way, 0);
    return way.values;
  });
  const labels = (some: typeof all): string[] => some.map(({ label }) => label);
  return {
    poles: [labels(poles[0]), labels(poles[1])],
    missing: labels(all.filter((one) => !one.known)),
    directions: stack(directions),
    dropped: labels(droppable),
  };
}

/** The common words that lie furthest towards each end, which show what the axis really measures. */
export function wordsAtEnds(
  space: PointSpace,
  axis: Axis,
  accept: (id: number) => boolean,
): number[][] {
  const count = Math.min(NEAREST.among, space.tables[0].length / space.width);
  const places = range(0, count).map((id) => dotRows(vectorOf(space, [id]), 0, axis.directions, 0));
  const order = range(0, count)
    .filter(accept)
    .sort((a, b) => places[a] - places[b]);
  return [order, order.toReversed()].map((ids) => ids.slice(0, NEAREST.listed));
}
