import { likelyMisreadings } from "../../corpus/text/misreadings";
import { suggestSpellings } from "../../corpus/text/spelling-changes";
import { contextLikeness } from "../../corpus/text/spelling-contexts";
import type { Text } from "../../corpus/text/text";
import { groupBy } from "../../numeric/indices";
import { stepOf, type Task } from "../../ports/task";
import { isGain, ratesAround, type TurnRow } from "./rows";

/** Together, two spellings of one word change in frequency by less than this factor. */
const STEADY = 3;
/** How alike the words beside a misreading and beside the word that was meant must be. */
const MISREAD_LIKENESS = 0.3;

/** Such as "per cent" and "percent", or "to-day" and "today". */
function joinedAlike(rows: TurnRow[], tokens: number[]): [TurnRow, TurnRow][] {
  const alike = groupBy(rows, ({ word }) => word.replace(/[\s'_.-]/g, ""));
  return [...alike.values()].flatMap((some) =>
    some.flatMap((row) => {
      const twin = some.find((other) => other.word !== row.word && isGain(other) !== isGain(row));
      if (!twin) return [];
      const both = row.uses.map((count, period) => count + twin.uses[period]);
      const rates = ratesAround(both, tokens, row.cut);
      return Math.max(...rates) < STEADY * Math.min(...rates)
        ? [[row, twin] as [TurnRow, TurnRow]]
        : [];
    }),
  );
}

/** Marks the rows that are only another way of writing a word, or of misreading one. */
export async function markTwins(
  text: Text,
  rows: TurnRow[],
  tokens: number[],
  task: Task,
): Promise<void> {
  const { words } = text.corpus;
  const meant = likelyMisreadings(text.corpus, Infinity);
  const suspects = rows.filter(({ ids }) => ids.length === 1 && meant.has(ids[0]));
  const pairs = suspects.map(({ ids: [id] }): [number, number] => [id, meant.get(id)!]);
  const likeness = await contextLikeness(text, pairs, stepOf(task, 0, 0.4));
  suspects.forEach((row, at) => {
    if (likeness[at] >= MISREAD_LIKENESS)
      Object.assign(row, { note: "misreading", twin: words[pairs[at][1]] });
  });

  const respelt = (await suggestSpellings(text, stepOf(task, 0.4, 1))).flatMap(
    (change) => change.words,
  );
  const older = new Map(respelt.map(({ from, to }) => [to, from]));
  const newer = new Map(respelt.map(({ from, to }) => [from, to]));
  for (const row of rows) {
    const twin = row.ids
      .map((id) => (isGain(row) ? older : newer).get(words[id]) ?? words[id])
      .join(" ");
    // A phrase may be new in its own right, though one of its words was also respelt.
    const isTwin = row.ids.length === 1 || rows.some(({ word }) => word === twin);
    if (twin !== row.word && isTwin) Object.assign(row, { note: "spelling", twin });
  }
  for (const [row, twin] of joinedAlike(rows, tokens))
    Object.assign(row, { note: "spelling", twin: twin.word });
}
