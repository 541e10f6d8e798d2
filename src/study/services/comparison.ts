import { type ComparedPeriods, compareNeighbours } from "../../analyses/comparison/agreement";
import { neighbourSurvival, type PeriodSurvival } from "../../analyses/comparison/survival";
import { DividedTexts } from "../../analyses/word/divided-texts";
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
    const { corpus: corpusId, division, settings } = trainingOf(study, model);
    study.requireTexts();
    const corpus = await study.corpus(corpusId);
    const texts = new DividedTexts(study.store, corpus, division);
    const id = wordId(corpus, word);
    return neighbourSurvival(
      {
        store: study.store,
        space: spaceOf(await study.embedding(model)),
        settings,
        word: { spelling: word, id },
        partsOf: (period) => texts.parts(period),
        refit: (period, samples) => this.training.refit(model, { word: id, period, samples }),
      },
      reporterOf(task),
    );
  }
}
