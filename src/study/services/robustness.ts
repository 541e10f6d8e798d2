import { isTestable } from "../../analyses/change/census";
import { OVER_TIME } from "../../analyses/change/comparison";
import type { ChangeRow } from "../../analyses/change/listing";
import {
  FIRM,
  type Rerun,
  robustnessOf,
  type RobustnessRow,
  type Share,
} from "../../analyses/change/robustness";
import { usesUnder, variationsOf } from "../../analyses/change/variations";
import { testBudget } from "../../analyses/change/word-test";
import { sampleUses } from "../../analyses/contexts/sample";
import { InputError } from "../../ports/input-error";
import { reporterOf, stepOf, type Task } from "../../ports/task";
import { isSeeded, methodOf } from "../../training/methods";
import * as findings from "../findings";
import type { Model } from "../model";
import type { OpenStudy } from "../open-study";
import type { ChangeService } from "./change";
import type { ComparisonService } from "./comparison";
import { resolve } from "./source";

/** Which findings survive other samples, period boundaries, documents and trainings. */
export class RobustnessService {
  constructor(
    private readonly study: OpenStudy,
    private readonly changes: ChangeService,
    private readonly comparison: ComparisonService,
  ) {}

  /** Of the starred words, if `queries` is absent. */
  async check(wanted?: string, queries?: string[], task: Task = {}): Promise<RobustnessRow[]> {
    const { study, changes } = this;
    const model = study.model(wanted);
    const asked =
      queries ?? study.manifest.notes.flatMap(({ word, starred }) => (starred ? word : []));
    if (asked.length === 0) throw new InputError("No word is starred. Star some, or name them.");
    study.requireTexts();
    const twins = study.manifest.models.filter((other) => isTwin(other, model));
    for (const [at, { id }] of [model, ...twins].entries()) {
      const share = 0.3 / (1 + twins.length);
      await changes.list(id, OVER_TIME, stepOf(task, at * share, (at + 1) * share));
    }
    const rows: RobustnessRow[] = [];
    for (const [at, query] of asked.entries()) {
      const [from, to] = [at, at + 1].map((done) => 0.3 + (0.7 * done) / asked.length);
      const question = {
        command: "robustness",
        model: model.id,
        query,
        also: twins.map(({ id }) => id),
      };
      const check = (task: Task): Promise<RobustnessRow> => this.row(model, twins, query, task);
      rows.push(await findings.found(study, question, check, stepOf(task, from, to)));
    }
    return rows;
  }

  private async row(
    model: Model,
    twins: Model[],
    query: string,
    task: Task,
  ): Promise<RobustnessRow> {
    const rowIn = async ({ id }: Model) =>
      (await this.changes.report({ model: id, query }, { signal: task.signal })).row;
    const found = await rowIn(model);
    const reruns = found ? await this.reruns(model.id, query, found, stepOf(task, 0, 0.5)) : [];
    for (const twin of found ? twins : []) reruns.push({ of: "training", row: await rowIn(twin) });
    return {
      query,
      test: found && robustnessOf(found, reruns),
      neighbours: await this.firmNeighbours(model, query, stepOf(task, 0.5, 1)),
    };
  }

  private async reruns(
    model: string,
    typed: string,
    found: ChangeRow,
    task: Task,
  ): Promise<Rerun[]> {
    const { study, changes } = this;
    const quiet = { signal: task.signal };
    const [text, query] = await Promise.all([study.text(model), resolve(study, model, typed)]);
    const prepared = await changes.prepare(model, OVER_TIME, quiet);
    const { rows } = await changes.list(model, OVER_TIME);
    const isListed = rows.some(({ word }) => word === query.label);
    const everywhere = await text.usesAnywhere(query, quiet);
    const variations = variationsOf(text, prepared.design, prepared.calibration!.seed);
    const reruns: Rerun[] = [];
    for (const variation of variations) {
      reporterOf(task)({
        task: `Testing “${typed}” again`,
        done: reruns.length / variations.length,
      });
      const { of, design, seed } = variation;
      const cells = design.cells.length;
      const uses = { id: query.target.words[0] ?? -1, all: usesUnder(variation, everywhere) };
      const drawing = { budget: testBudget(cells), seed };
      const drawn = await sampleUses(text, uses, { units: design.units, cells }, drawing, quiet);
      if (!isTestable(drawn.frequencies, design.cells)) {
        reruns.push({ of });
        continue;
      }
      const calibration = { ...prepared.calibration!, seed };
      const { row } = await changes.judge(
        { model, query: typed },
        { ...drawn, design, calibration },
      );
      // The list still holds the word's own row, which is no rival.
      reruns.push({
        of,
        row: { ...row, rank: row.rank - Number(isListed && row.rank > found.rank) },
      });
    }
    return reruns;
  }

  private async firmNeighbours(
    { id, training }: Model,
    typed: string,
    task: Task,
  ): Promise<Share | undefined> {
    const { items, near, chosen, label } = await resolve(this.study, id, typed);
    const isWord = items.length === 1 && items[0].kind === "word" && near.length === 0 && !chosen;
    if (!isWord || !methodOf(training!.settings).pooledStart) return;
    const all = (await this.comparison.survival(id, label, task)).flatMap(
      ({ neighbours }) => neighbours,
    );
    return { held: all.filter(({ share }) => share >= FIRM).length, of: all.length };
  }
}

/** Whether it was trained on the same texts and periods in the same way, but from another seed. */
function isTwin({ ready, training: other }: Model, { training: own }: Model): boolean {
  if (!ready || !other || !own || other.settings.seed === own.settings.seed) return false;
  if (!isSeeded(own.settings)) return false;
  const [a, b] = [own, other].map(({ corpus, division, settings }) =>
    JSON.stringify([corpus, division, { ...settings, seed: 0 }]),
  );
  return a === b;
}
