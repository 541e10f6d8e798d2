import { type ComparedPeriods, compareNeighbours } from "../../analyses/comparison/agreement";
import { neighbourSurvival, type PeriodSurvival } from "../../analyses/comparison/survival";
import { wordId } from "../../corpus/words/reading";
import { spaceOf } from "../../model/word-space";
import { reporterOf, type Task } from "../../ports/task";
import type { OpenStudy } from "../open-study";
import { trainingOf } from "../training/planning";
import type { TrainingService } from "./training";

/** How far a word's neighbours can be trusted. */
export class ComparisonService {
  constructor(
    private readonly study: OpenStudy,
    private readonly training: TrainingService,
  ) {}

  async neighbours(first: string, second: string, word: string): Promise<ComparedPeriods[]> {
    const [a, b] = await Promise.all([first, second].map((id) => this.study.embedding(id)));
    return compareNeighbours([spaceOf(a), spaceOf(b)], word);
  }

  async survival(model: string, word: string, task?: Task): Promise<PeriodSurvival[]> {
    const { study } = this;
    const { settings } = trainingOf(study, model);
    study.requireTexts();
    const text = await study.text(model);
    return neighbourSurvival(
      {
        text,
        space: spaceOf(await study.embedding(model)),
        settings,
        word: { spelling: word, id: wordId(text.corpus, word) },
        refit: (refit) => this.training.refit(model, refit),
      },
      reporterOf(task),
    );
  }
}
