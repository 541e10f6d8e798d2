import { readRecords } from "../../corpus/read/records";
import type { Cell } from "../../ports/csv";
import { InputError } from "../../ports/input-error";
import { UNCLEAR } from "./inventory";

/** Passages for a second coder, with no dates, sources or guesses. */
export interface BlindSample {
  senses: string[];
  /** `sense` is a name, "unclear", or empty. */
  passages: { id: string; before: string; word: string; after: string; sense: string }[];
}

const COLUMNS = ["id", "before", "word", "after", "sense"] as const;

export function blindRows({ senses, passages }: BlindSample): Cell[][] {
  const choices = [...senses, UNCLEAR].join(" | ");
  return [
    [...COLUMNS, "choices"],
    ...passages.map((passage) => [...COLUMNS.map((name) => passage[name]), choices]),
  ];
}

export function parseBlindSample(name: string, text: string): BlindSample {
  const records = readRecords(name, text);
  if (records.length === 0 || [...COLUMNS, "choices"].some((column) => !(column in records[0])))
    throw new InputError(
      `${name} is no sample to code. It needs the columns ${COLUMNS.join(", ")} and choices.`,
    );
  const senses = records[0].choices.split("|").map((choice) => choice.trim());
  return {
    senses: senses.filter((choice) => choice !== UNCLEAR),
    passages: records.map(({ id, before, word, after, sense }) => ({
      id,
      before,
      word,
      after,
      sense,
    })),
  };
}
