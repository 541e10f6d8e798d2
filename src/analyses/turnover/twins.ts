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

/** A spelling's twin is sought so many periods on either side of its step. */
const AROUND = 2;

/** A word or a phrase that was counted, whether or not it is listed. */
type Counted = Pick<TurnRow, "word" | "uses">;

/** Whether the twin makes up half of the row's step or more, and the two together stay as common. */
function takesOver(row: TurnRow, twin: Counted, tokens: number[]): boolean {
  const [from, to] = [Math.max(0, row.cut - AROUND), row.cut + AROUND];
  const [own, other] = [row, twin].map(({ uses }) =>
    ratesAround(uses.slice(from, to), tokens.slice(from, to), row.cut - from),
  );
  const both = [0, 1].map((side) => own[side] + other[side]);
  const share = (other[0] - other[1]) / (own[1] - own[0]);
  return share >= 0.5 && Math.max(...both) < STEADY * Math.min(...both);
}

/** The same for "per cent" and "percent", or for "to-day" and "today". */
function runTogether({ word }: Counted): string {
  return word.replace(/[\s_.-]/g, "");
}

/** Marks the rows that are only another way of writing a word, or of misreading one. */
export async function markTwins(
  text: Text,
  rows: TurnRow[],
  { counted, tokens }: { counted: Counted[]; tokens: number[] },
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
  const listed = new Set(rows.map(({ word }) => word));
  for (const row of rows) {
    const twin = row.ids
      .map((id) => (isGain(row) ? older : newer).get(words[id]) ?? words[id])
      .join(" ");
    // A phrase may be new in its own right, though one of its words was also respelt.
    const isTwin = row.ids.length === 1 || listed.has(twin);
    if (twin !== row.word && isTwin) Object.assign(row, { note: "spelling", twin });
  }
  const alike = groupBy(counted, runTogether);
  for (const row of rows) {
    const twin = alike.get(runTogether(row))!.find((other) => takesOver(row, other, tokens));
    if (twin) Object.assign(row, { note: "spelling", twin: twin.word });
  }
}
