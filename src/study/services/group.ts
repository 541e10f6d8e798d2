import { authorFacets } from "../../analyses/change/authors";
import type { Calibration } from "../../analyses/change/calibration";
import { type Comparison, OVER_TIME } from "../../analyses/change/comparison";
import { contrastsOf } from "../../analyses/change/contrast";
import { designFor } from "../../analyses/change/design";
import { evidenceFor } from "../../analyses/change/evidence";
import { unknownDocuments } from "../../analyses/change/wording";
import { countsOf, pooledByAuthor } from "../../analyses/contexts/authors";
import { sampleQuery } from "../../analyses/contexts/sample";
import { comparePair, MOST_GROUPS, pairBudget } from "../../analyses/groups/pair";
import { takeTurns } from "../../analyses/groups/turns";
import type { SplitRow, SplitView } from "../../analyses/groups/split";
import { type NamedPair, type PairVerdict, verdictOnPair } from "../../analyses/groups/wording";
import { type Origin, valueAt } from "../../corpus/own-facets";
import { facetOf } from "../../corpus/periods";
import { inGroup } from "../../corpus/text/scope";
import type { Quotation, Text } from "../../corpus/text/text";
import { InputError } from "../../ports/input-error";
import { stepOf, type Task } from "../../ports/task";
import { found } from "../findings";
import { OpenStudy } from "../open-study";
import { ChangeService } from "./change";
import { splitByGroup, type WordViews } from "./group-split";
import { resolve, stopWordsOf, type WordFilters } from "./source";
import type { ModelSource } from "./tracks";

const PASSAGE_WORDS = 20;
const COMPANY = 10;

/** Some values of a facet. */
export interface GroupQuestion extends ModelSource {
  query: string;
  facet: string;
  groups: string[];
  /** A facet that names authors, who then count in place of documents. */
  unit?: string;
}

/** What sets one group's uses apart from the other's. */
export interface GroupSide {
  words: string[];
  passages: (Quotation & { member: string })[];
}

export interface GroupReport extends NamedPair {
  verdict: PairVerdict;
  /** Empty unless the groups differ, since passages picked for contrast would make a story of chance. */
  sides: GroupSide[];
}

/** How groups of documents differ in their use of a query, and whether they converge. */
export class GroupService {
  constructor(
    private readonly study: OpenStudy,
    private readonly changes: ChangeService,
    private readonly views: WordViews,
  ) {}

  /** A word view for each of the groups. */
  async split(
    question: GroupQuestion,
    view: SplitView,
    filters: WordFilters = {},
    task: Task = {},
  ): Promise<SplitRow[]> {
    this.study.requireTexts();
    checkGroups(await this.study.text(question.model), question);
    return splitByGroup(this.views, question, { view, filters }, task);
  }

  /** One report for each pair of the groups. */
  compare(question: GroupQuestion, task?: Task): Promise<GroupReport[]> {
    const { model, query, scope, facet, groups, unit } = question;
    const asked = { command: "groups", model, query, scope, options: { by: facet, groups, unit } };
    return found(this.study, asked, (task) => this.reports(question, task), task);
  }

  private async reports(question: GroupQuestion, task: Task): Promise<GroupReport[]> {
    const { model, facet, groups } = question;
    const text = await this.study.text(model);
    this.study.requireTexts();
    checkGroups(text, question);
    const pairs = groups.flatMap((first, at) =>
      groups.slice(at + 1).map((second): [string, string] => [first, second]),
    );
    // All pairs are measured in one space, so that their distances can share a chart.
    const whole: Comparison =
      text.periods.length > 1 ? OVER_TIME : { kind: "groups", facet, values: pairs[0] };
    const { calibration } = await this.changes.prepare(model, whole, stepOf(task, 0, 0.7));
    if (!calibration) throw new InputError("These texts are too few to compare groups in.");
    const reports: GroupReport[] = [];
    for (const pair of pairs)
      reports.push(await this.report(question, pair, calibration, stepOf(task, 0.7, 1)));
    return reports;
  }

  private async report(
    { model, scope, query: typed, facet, unit }: GroupQuestion,
    groups: [string, string],
    calibration: Calibration,
    task: Task,
  ): Promise<GroupReport> {
    const text = await this.study.text(model);
    const { corpus } = text;
    const labels = text.periods.map(({ label }) => label);
    const origin: Origin | undefined = unit ? { facet: unit } : this.membersOf(text, facet);
    const named = {
      groups,
      member: !origin ? "document" : "facet" in origin ? origin.facet : "member",
      unit: unit ?? "document",
    };
    const [first, second] = groups.map(
      (group) => text.within(inGroup(scope, facet, group)).periods,
    );
    if (!first.some(({ tokens }, period) => tokens > 0 && second[period].tokens > 0)) {
      const pair: NamedPair = { ...named, finding: "untested", periods: [], members: [] };
      const verdict = { ...verdictOnPair(pair, labels), detail: "No period has texts of both." };
      return { ...pair, verdict, sides: [] };
    }

    const comparison: Comparison = { kind: "groups", facet, values: groups, unit };
    const { cells, units, documentsKnown } = await designFor(text, comparison, scope, task);
    const query = await resolve(this.study, model, typed);
    const { seed, wide, ordinary } = calibration;
    const drawing = { budget: pairBudget(cells.length), seed };
    const { sample, uses } = await sampleQuery(
      text,
      query,
      { units, cells: cells.length },
      drawing,
      task,
    );
    const nameOf = (index: number): string => {
      const one = corpus.documents.at(index);
      return (origin && valueAt(one, origin)) || text.shortName(one.name);
    };
    const names = units.units.document.map(nameOf);
    const numbers = new Map(names.map((name, at) => [name, at]));
    const members = names.map((name) => numbers.get(name)!);
    const years = sample.units.map((unit) => {
      const { from, to } = corpus.documents.dateOf(units.units.document[unit]);
      return Math.floor((from + to) / 2);
    });
    const pair = {
      ...named,
      inTurns: takeTurns(sample.cells, years),
      ...comparePair(sample, {
        ...{ cells, seed, space: wide, floor: ordinary.length },
        members,
        names,
        byMember: unit !== undefined,
      }),
    };
    const verdict = verdictOnPair(pair, labels);
    if (!documentsKnown) verdict.cautions.push(unknownDocuments(comparison));
    if (["shifting", "alike", "untested"].includes(pair.finding))
      return { ...pair, verdict, sides: [] };

    // With members as the units, no one of them supplies a group's words or most of its passages.
    const pooled = pooledByAuthor(sample, members);
    const contrasts = contrastsOf(countsOf(pooled, cells.length), pooled, cells, calibration, {
      setAside: false,
    });
    const stop = await stopWordsOf(this.study, model);
    const evidence = evidenceFor(contrasts, false, (at) => members[pooled.units[at]]);
    const sides = evidence.map(async (side): Promise<GroupSide> => {
      const chosen = uses.pick(side.uses.map((use) => pooled.origins[use]));
      const passages = await text.quote(chosen, PASSAGE_WORDS);
      return {
        words: side.company
          .filter((id) => !query.target.words.includes(id) && !stop.has(corpus.words[id]))
          .slice(0, COMPANY)
          .map((id) => corpus.words[id]),
        passages: passages.map((passage) => ({ ...passage, member: nameOf(passage.document) })),
      };
    });
    return { ...pair, verdict, sides: await Promise.all(sides) };
  }

  /** What a facet's groups are made of: what the user built them from, or else authors. */
  private membersOf({ corpus }: Text, facet: string): Origin | undefined {
    const own = this.study.manifest.ownFacets?.find(({ name }) => name === facet);
    if (own?.groups.length) return own.origin;
    const [authors] = authorFacets(corpus);
    return authors && authors !== facet ? { facet: authors } : undefined;
  }
}

function checkGroups({ corpus }: Text, { facet, groups }: GroupQuestion): void {
  if (new Set(groups).size !== groups.length || groups.length < 2 || groups.length > MOST_GROUPS)
    throw new InputError(`Choose from two to ${MOST_GROUPS} different groups.`);
  const values = new Set(corpus.documents.map((one) => facetOf(one, facet)));
  const unknown = groups.find((group) => !values.has(group));
  if (unknown !== undefined)
    throw new InputError(
      `No document has the ${facet} “${unknown}”. Some have: ${[...values].filter(Boolean).slice(0, 12).join(", ") || "no such facet"}.`,
    );
}
