import type { FileChoices } from "../choices";
import type { DocumentDate } from "../corpus";
import type { Problem, TableColumns } from "./catalogue";

/** What was made of one file. */
export interface FileReport {
  path: string;
  format: string;
  choices: FileChoices;
  problem?: Problem;
  table?: TableColumns;
  notes: string[];
  /** For a metadata table or a METS file: how many files it names, and how many of them are here. */
  describes?: { rows: number; files: number };
  /** Whether its bytes are kept, so that its encoding or columns can be changed. */
  canReread: boolean;
  /** From its earliest text to its latest. */
  date?: DocumentDate;
  /** "its name", "its folder", "you", a column or a metadata table. */
  dateSource?: string;
  documents: number;
  tokens: number;
  /** How many documents it gives whole, and at most how many when split at blank lines. */
  texts: number;
  paragraphs: number;
  undated: {
    count: number;
    examples: { part?: string; reason: string }[];
    candidates: DocumentDate[];
    /** Whether any has a date, but one far from all the others. */
    isFar?: boolean;
  };
  duplicates: { count: number; examples: { name: string; of: string; isNear?: boolean }[] };
}

/** What was made of all the files. */
export interface ReadingReport {
  files: FileReport[];
  /** The speaker labels and stage directions found, commonest first, whether or not they are kept. */
  labels: [label: string, count: number][];
  hasLemmas: boolean;
}

function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** Whether some of its text is missing from the corpus for a reason that the user might mend. */
export function needsAttention({ problem, undated }: FileReport): boolean {
  return (problem !== undefined && problem.kind !== "sidecar") || undated.count > 0;
}

/** What of a file is not in the corpus, and why: a sentence for each cause. */
export function omissionsOf(file: FileReport): string[] {
  const { problem, undated, duplicates, describes } = file;
  if (file.choices.replaced) return ["A later file of the same name has replaced it."];
  if (problem) return [problem.message];
  const omissions: string[] = [];
  const [example] = undated.examples;
  if (example?.part)
    omissions.push(
      `It has ${counted(undated.count, "undated text")}, such as ${example.part}. ${example.reason}`,
    );
  else if (example)
    omissions.push(
      `${undated.isFar ? "Its date is in doubt" : "It has no date"}. ${example.reason}`,
    );
  const [copy] = duplicates.examples;
  if (copy?.name === file.path)
    omissions.push(
      `It is a ${copy.isNear ? "near " : ""}duplicate of ${copy.of}, and counted once.`,
    );
  else if (copy)
    omissions.push(
      `It has ${counted(duplicates.count, "duplicate")}, counted once: ${copy.name} ${copy.isNear ? "nearly " : ""}repeats ${copy.of}.`,
    );
  if (describes?.files === 0) omissions.push("It describes other files, and none of them is here.");
  if (!describes && omissions.length === 0 && file.tokens === 0)
    omissions.push("It holds no words.");
  return omissions;
}
