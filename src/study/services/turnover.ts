import { OVER_TIME } from "../../analyses/change/comparison";
import { designFor } from "../../analyses/change/design";
import type { Turnover } from "../../analyses/turnover/rows";
import { turnoverOf } from "../../analyses/turnover/turnover";
import { InputError } from "../../ports/input-error";
import { stepOf, type Task } from "../../ports/task";
import { found } from "../findings";
import { OpenStudy } from "../open-study";
import { type Source, stopWordsOf } from "./source";

export interface TurnoverList extends Turnover {
  /** The periods'. */
  labels: string[];
  documentsKnown: boolean;
}

/** The words and phrases that appear, vanish, rise or fall. It needs no model. */
export class TurnoverService {
  constructor(private readonly study: OpenStudy) {}

  async list({ model, scope }: Source, task?: Task): Promise<TurnoverList> {
    const { study } = this;
    const text = await study.text(model);
    study.requireTexts();
    if (text.within(scope).periods.filter(({ tokens }) => tokens > 0).length < 2)
      throw new InputError("Telling which words are new takes texts of two periods.");
    const find = async (task: Task): Promise<TurnoverList> => {
      const { units, documentsKnown } = await designFor(
        text,
        OVER_TIME,
        scope,
        stepOf(task, 0, 0.1),
      );
      const stop = await stopWordsOf(study, model);
      const turnover = await turnoverOf(text, { units, scope, stop }, stepOf(task, 0.1, 1));
      return { ...turnover, documentsKnown, labels: text.periods.map(({ label }) => label) };
    };
    return found(study, { command: "new-words", model, scope }, find, task);
  }
}
