import { contrastsOf } from "../../analyses/change/contrast";
import { evidenceFor } from "../../analyses/change/evidence";
import type { Quotation } from "../../corpus/text/text";
import type { Task } from "../../ports/task";
import type { OpenStudy } from "../open-study";
import { stopWordsOf } from "./source";
import type { ChangeQueries, ChangeQuestion } from "./change-queries";

const PASSAGE_WORDS = 16;
const COMPANY = 8;

/** What is typical of a word before its change or after, or in one of two groups. */
export interface TypicalUse {
  /** The side's periods, or its group. */
  label: string;
  /** Words found near it far more often than on the other side. */
  company: string[];
  passages: Quotation[];
}

export async function quoteTypical(
  study: OpenStudy,
  queries: ChangeQueries,
  question: ChangeQuestion,
  task?: Task,
): Promise<TypicalUse[]> {
  task?.signal?.throwIfAborted();
  study.requireTexts();
  const { model, comparison, query } = await queries.read(question);
  const found = await queries.rowOf(question, task);
  if (!found) return [];
  const text = await study.text(model);
  const { design, calibration, frequencies, sample, uses } = (await queries.sample(
    question,
    task,
  ))!;
  const contrasts = contrastsOf(frequencies, sample, design.cells, calibration);
  const { kind } = found.change;
  const sides = evidenceFor(contrasts, kind === "meaning" || kind === "topic");
  const stopWords = await stopWordsOf(study, model);
  const typical = sides.map(async (evidence, side) => {
    const labels = evidence.cells.map((cell) => text.periods[design.cells[cell].period].label);
    const span = [...new Set([labels[0], labels.at(-1)])].join(" to ");
    return {
      label: comparison.kind === "groups" ? comparison.values[side] : span,
      company: evidence.company
        .filter((id) => !query.target.words.includes(id))
        .map((id) => text.corpus.words[id])
        .filter((near) => !stopWords.has(near))
        .slice(0, COMPANY),
      passages: await text.quote(uses.pick(evidence.uses), PASSAGE_WORDS),
    };
  });
  return Promise.all(typical);
}
