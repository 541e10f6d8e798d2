import { type Axis, axisOf, type Poles, READY_AXES, wordsAtEnds } from "../../analyses/axes/axis";
import { courseBudget, coursesOf, progressionOf } from "../../analyses/axes/course";
import { ordinaryPlaces } from "../../analyses/axes/ordinary";
import { axisScorer, tagScorer, usesAtEnds } from "../../analyses/axes/scores";
import {
  type AxisVerdict,
  type Dropped,
  type Followed,
  verdictOnAxis,
} from "../../analyses/axes/wording";
import { OVER_TIME } from "../../analyses/change/comparison";
import { type Design, designFor } from "../../analyses/change/design";
import { RARE, type Sample, sampleQuery, sampleUses } from "../../analyses/contexts/sample";
import { CATEGORIES } from "../../analyses/epochs/emotions/lexicon";
import type { Quotation } from "../../corpus/text/text";
import { isLoneLetter } from "../../corpus/words/characters";
import { queryWord, wordId } from "../../corpus/words/reading";
import { InputError } from "../../ports/input-error";
import { stepOf, type Task } from "../../ports/task";
import { found } from "../findings";
import { OpenStudy } from "../open-study";
import { ChangeService } from "./change";
import { EpochService } from "./epoch";
import { resolve, stopWordsOf } from "./source";
import type { ModelSource } from "./tracks";

const PASSAGE_WORDS = 14;
const ORDINARY_PLACES = 40_000;
const MOST_POLE_WORDS = 40;
/** A pole word of a ready axis counts as known with this many uses. */
const KNOWN_USES = 20;

export interface AxisQuestion extends ModelSource, Poles {
  queries: string[];
}

export interface AxisCourse extends Followed {
  verdict: AxisVerdict;
  dropped: Dropped[];
  /** At the low end, and at the high one. */
  passages: Quotation[][];
}

export interface AxisReport extends Pick<Axis, "poles" | "missing"> {
  /** A name for each end, and the common words that lie nearest to it. */
  ends: string[];
  nearest: string[][];
  courses: AxisCourse[];
  documentsKnown: boolean;
}

type EmotionQuestion = ModelSource & { query: string };

export interface EmotionReport {
  lexicon: string;
  emotions: Followed[];
}

/** Where a query's uses lie between two poles, and which emotions stand by them. */
export class AxisService {
  constructor(
    private readonly study: OpenStudy,
    private readonly changes: ChangeService,
    private readonly epochs: EpochService,
  ) {}

  /** The ready axes whose words these texts use. */
  async ready(model: string): Promise<typeof READY_AXES> {
    const { corpus } = await this.study.text(model);
    const fits = (pole: string): boolean => {
      const words = pole.split(", ");
      const known = words.filter((word) => corpus.counts[wordId(corpus, word)] >= KNOWN_USES);
      return 2 * known.length >= words.length;
    };
    return READY_AXES.filter(({ low, high }) => fits(low) && fits(high));
  }

  follow(question: AxisQuestion, task?: Task): Promise<AxisReport> {
    const { model, scope, queries: query, low, high } = question;
    const asked = {
      command: "axis",
      model,
      query,
      scope,
      repeated: { axis: [`${low} -> ${high}`] },
    };
    return found(this.study, asked, (task) => this.report(question, task), task);
  }

  /** For each of the lexicon's categories, its percentage of the words around the query's uses. */
  emotions(question: EmotionQuestion, task?: Task): Promise<EmotionReport> {
    const { model, scope, query } = question;
    const asked = { command: "axis", model, query, scope, options: { emotions: true } };
    return found(this.study, asked, (task) => this.emotionReport(question, task), task);
  }

  private async report(question: AxisQuestion, task: Task): Promise<AxisReport> {
    const { model } = question;
    const text = await this.study.text(model);
    const { design, ordinary } = await this.setting(question, stepOf(task, 0, 0.3));
    const { calibration } = await this.changes.prepare(model, OVER_TIME, stepOf(task, 0.3, 0.8));
    if (!calibration) throw new InputError("These texts are too few to lay an axis through.");
    const [low, high] = await Promise.all(
      [question.low, question.high].map(
        async (pole) => (await resolve(this.study, model, pole)).items,
      ),
    );
    if (Math.max(low.length, high.length) > MOST_POLE_WORDS)
      throw new InputError(`A pole can have ${MOST_POLE_WORDS} words at most.`);
    const axis = axisOf(calibration.wide, [low, high]);
    const ends = axis.poles.map(([first]) => first);
    const score = axisScorer(calibration.wide, axis.directions, ordinary);
    const usual = coursesOf(ordinary, score(ordinary), design.cells);
    const labels = text.periods.map(({ label }) => label);

    const courses: AxisCourse[] = [];
    for (const typed of question.queries) {
      const { label, sample, uses } = await this.draw(
        question,
        typed,
        design,
        stepOf(task, 0.8, 1),
      );
      const scores = score(sample);
      const all = coursesOf(sample, scores, design.cells);
      const [whole, ...rest] = all.map((course, at) => progressionOf(course, usual[at]));
      const followed = { ...whole, label, course: all[0], ordinary: usual[0] };
      const dropped = rest.map((one, at) => ({ ...one, word: axis.dropped[at] }));
      const passages = await Promise.all(
        usesAtEnds(sample, scores).map((some) => text.quote(uses.pick(some), PASSAGE_WORDS)),
      );
      const verdict = verdictOnAxis(followed, { ends, dropped }, labels);
      courses.push({ ...followed, dropped, passages, verdict });
    }

    const { words } = text.corpus;
    const stop = await stopWordsOf(this.study, model);
    const given = axis.poles.flat();
    const isTelling = (id: number): boolean =>
      !stop.has(words[id]) && !isLoneLetter(words[id]) && !given.includes(words[id]);
    const nearest = wordsAtEnds(calibration.wide, axis, isTelling).map((ids) =>
      ids.map((id) => words[id]),
    );
    const { poles, missing } = axis;
    return { poles, missing, ends, nearest, courses, documentsKnown: design.documentsKnown };
  }

  private async emotionReport(question: EmotionQuestion, task: Task): Promise<EmotionReport> {
    const { corpus } = await this.study.text(question.model);
    const lexicon = await this.epochs.lexiconWords();
    const { design, ordinary } = await this.setting(question, stepOf(task, 0, 0.6));
    const { sample, own } = await this.draw(question, question.query, design, stepOf(task, 0.6, 1));
    const tags = new Map<number, number>();
    for (const [word, bits] of lexicon) {
      const id = wordId(corpus, queryWord(word, corpus.choices));
      // A word that is repeated is no sign of how it is felt.
      if (id >= 0 && id < RARE && !own.has(id)) tags.set(id, (tags.get(id) ?? 0) | bits);
    }
    const score = tagScorer(tags, CATEGORIES.length);
    const [courses, usual] = [sample, ordinary].map((one) =>
      coursesOf(one, score(one), design.cells),
    );
    const emotions = CATEGORIES.map((label, at) => ({
      ...progressionOf(courses[at], usual[at], CATEGORIES.length),
      label,
      course: courses[at].map((mean) => ({ ...mean, low: Math.max(0, mean.low) })),
      ordinary: usual[at],
    }));
    return { lexicon: (await this.epochs.lexicon()).name, emotions };
  }

  private async draw({ model }: ModelSource, typed: string, { units, cells }: Design, task: Task) {
    const text = await this.study.text(model);
    const query = await resolve(this.study, model, typed);
    const drawing = { budget: courseBudget(cells.length), seed: 1 };
    const drawn = await sampleQuery(text, query, { units, cells: cells.length }, drawing, task);
    const label = typed.startsWith("@") ? typed.slice(1) : query.label;
    return { ...drawn, label, own: new Set(query.target.words) };
  }

  /** A scope's documents, and a sample of its ordinary passages. */
  private async setting(
    { model, scope }: ModelSource,
    task: Task,
  ): Promise<{ design: Design; ordinary: Sample }> {
    const text = await this.study.text(model);
    this.study.requireTexts();
    if (text.periods.length < 2)
      throw new InputError("Following a word through time takes two periods.");
    const load = async (task: Task): Promise<{ design: Design; ordinary: Sample }> => {
      const design = await designFor(text, OVER_TIME, scope, task);
      const [{ units }, cells] = [design, design.cells.length];
      const places = ordinaryPlaces(units, ORDINARY_PLACES / cells);
      if (places.length === 0) throw new InputError("No text is left in this part of the texts.");
      const drawing = { budget: { ...courseBudget(cells), uses: ORDINARY_PLACES }, seed: 1 };
      const { sample } = await sampleUses(
        text,
        { id: -1, all: text.usesAt(places) },
        { units, cells },
        drawing,
        task,
      );
      return { design, ordinary: sample };
    };
    return this.study.cached(`ordinary/${JSON.stringify([model, scope])}`, load, task);
  }
}
