import { formatDate } from "../../corpus/read/dates/written-date";
import type { Text } from "../../corpus/text/text";
import type { Uses } from "../../corpus/text/uses";
import { rowIn, type WordSpread } from "./word-spread";

/** What one period's findings on a query rest on. */
export interface Evidence {
  uses: number;
  /** Absent for several words without their texts, since they may share documents. */
  documents?: number;
  /** The document with the most uses. */
  largest?: { name: string; source: string; date: string; uses: number };
}

/** `held` has the uses of each document. */
function largestOf(text: Text, held: Map<number, number>): Evidence["largest"] {
  let [document, uses] = [-1, 0];
  for (const entry of held) if (entry[1] > uses) [document, uses] = entry;
  if (uses === 0) return;
  const { name, date } = text.corpus.documents.at(document);
  return { name, source: text.shortName(name), date: formatDate(date), uses };
}

export function evidenceOfUses(text: Text, uses: Uses): Evidence[] {
  const periods = text.periods.map(() => ({ uses: 0, held: new Map<number, number>() }));
  for (let use = 0; use < uses.length; use++) {
    const document = uses.document(use);
    const period = periods[text.periodOf[document]];
    period.uses++;
    period.held.set(document, (period.held.get(document) ?? 0) + 1);
  }
  return periods.map(({ uses, held }) => ({
    uses,
    documents: held.size,
    largest: largestOf(text, held),
  }));
}

/** Needs no text. For several words it cannot tell which document holds the most. */
export function evidenceOfWords(text: Text, spreads: WordSpread[], words: number[]): Evidence[] {
  return spreads.map((spread) => {
    const rows = words.map((word) => rowIn(spread, word)).filter((row) => row >= 0);
    const uses = rows.reduce((sum, row) => sum + spread.uses[row], 0);
    if (rows.length > 1) return { uses };
    const held = new Map(rows.map((row) => [spread.largest[row], spread.largestUses[row]]));
    return { uses, documents: spread.documents[rows[0]] ?? 0, largest: largestOf(text, held) };
  });
}
