import { sum } from "simple-statistics";
import { Uses } from "../../corpus/text/uses";
import type { Rows } from "../../numeric/rows";
import { stepOf, type Task } from "../../ports/task";
import { type CloseReading, jointScore, type ReadWord } from "./close-listing";
import { type CloseMeasure, type Draw, firstUses, measureClosely } from "./close-measure";
import type { ChangeRow } from "./listing";

/** Each round reads more uses of fewer words: those that could still be among the first. */
const ROUNDS = [
  { words: 400, aSide: 24 },
  { words: 130, aSide: 60 },
  { words: 60, aSide: 120 },
];
/** For a word that is asked about. */
export const FULL_DEPTH = ROUNDS.at(-1)!.aSide;
/** Uses that are fetched and read together, after which the list is brought up to date. */
const STEP_USES = 1000;

export interface Reader {
  /** Undefined if the query has too few uses. */
  draw(query: string, task: Task): Promise<Draw | undefined>;
  points(uses: Uses, task: Task): Promise<Rows>;
}

function stepsOf<Item>(items: Item[], aSide: number): Item[][] {
  const size = Math.ceil(STEP_USES / (2 * aSide));
  return items.flatMap((_, at) => (at % size ? [] : [items.slice(at, at + size)]));
}

async function readTogether(
  reader: Reader,
  queries: string[],
  aSide: number,
  task: Task,
): Promise<Map<string, CloseMeasure>> {
  task.signal?.throwIfAborted();
  const drawn: { query: string; draw: Draw; uses: Uses }[] = [];
  for (const query of queries) {
    const draw = await reader.draw(query, { signal: task.signal });
    if (draw) drawn.push({ query, draw, uses: draw.uses.pick(firstUses(draw, aSide)) });
  }
  const { width, values } = await reader.points(
    Uses.join(drawn.map(({ uses }) => uses.packed)),
    task,
  );
  const measures = new Map<string, CloseMeasure>();
  let at = 0;
  for (const { query, draw, uses } of drawn) {
    const own = values.subarray(at, (at += uses.length * width));
    const measure = measureClosely(draw, aSide, { width, values: own });
    if (measure) measures.set(query, measure);
  }
  return measures;
}

/** Gives the measures of a few queries at a time. */
export async function* readQueries(
  reader: Reader,
  queries: string[],
  aSide: number,
  task: Task,
): AsyncGenerator<Map<string, CloseMeasure>> {
  const steps = stepsOf(queries, aSide);
  for (const [step, some] of steps.entries())
    yield readTogether(
      reader,
      some,
      aSide,
      stepOf(task, step / steps.length, (step + 1) / steps.length),
    );
}

export function withWords(reading: CloseReading, read: ReadWord[]): CloseReading {
  const words = new Map(reading.words.map((word) => [word.word, word]));
  for (const word of read) {
    const known = words.get(word.word);
    const deeper = known && known.depth > word.depth ? known : word;
    words.set(word.word, { ...deeper, leads: word.leads || Boolean(known?.leads) });
  }
  return { ...reading, words: [...words.values()] };
}

/**
 * Reads the leaders of a list, going on from what `reading` holds. `keep` stores a change to it, and
 * gives the result. Only words that differ by more than chance are read, so none is added to them.
 */
export async function readLeaders(
  reader: Reader,
  rows: ChangeRow[],
  reading: CloseReading,
  keep: (change: (reading: CloseReading) => CloseReading) => Promise<CloseReading>,
  task: Task,
): Promise<CloseReading> {
  const leaders = rows
    .filter(
      ({ finding, kind, score }) =>
        finding !== "none" && score > 0 && (kind === "meaning" || kind === "topic"),
    )
    .slice(0, ROUNDS[0].words)
    .map(({ word }) => word);
  const costs = ROUNDS.map(
    ({ words, aSide }, round) =>
      Math.min(words, leaders.length) * (aSide - (ROUNDS[round - 1]?.aSide ?? 0)),
  );
  const spent = (rounds: number): number => sum(costs.slice(0, rounds)) / (sum(costs) || 1);

  for (let round = reading.rounds; round < ROUNDS.length; round++) {
    const depth = ROUNDS[round].aSide;
    const wanted = reading.wanted ?? leaders;
    const known = new Map(reading.words.map((word) => [word.word, word]));
    const isRead = (word: string): boolean => (known.get(word)?.depth ?? 0) >= depth;
    const done = wanted.filter(isRead).map((word) => ({ ...known.get(word)!, leads: true }));
    const from =
      spent(round) + ((spent(round + 1) - spent(round)) * done.length) / (wanted.length || 1);
    const left = wanted.filter((word) => !isRead(word));
    for await (const measures of readQueries(
      reader,
      left,
      depth,
      stepOf(task, from, spent(round + 1)),
    )) {
      const read = [...measures].map(([word, measure]) => ({
        ...measure,
        word,
        depth,
        leads: true,
      }));
      await keep((held) => withWords(held, read));
    }
    reading = await keep((held) => {
      const next = withWords(held, done);
      return {
        ...next,
        rounds: round + 1,
        wanted: inDoubt(next, rows, ROUNDS[round + 1]?.words ?? 0),
      };
    });
  }
  return reading;
}

/** The leaders whose intervals reach highest. */
function inDoubt({ words }: CloseReading, rows: ChangeRow[], most: number): string[] {
  const scores = new Map(rows.map(({ word, score }) => [word, score]));
  const reach = (read: ReadWord): number =>
    jointScore(scores.get(read.word) ?? 0, read.atMost, read);
  return words
    .filter(({ leads }) => leads)
    .sort((a, b) => reach(b) - reach(a))
    .slice(0, most)
    .map(({ word }) => word);
}
