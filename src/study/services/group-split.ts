import type { SplitRow, SplitView } from "../../analyses/groups/split";
import { inGroup } from "../../corpus/text/scope";
import { stepOf, type Task } from "../../ports/task";
import type { Services } from "../services";
import type { GroupQuestion } from "./group";
import type { WordFilters } from "./source";
import type { ModelSource } from "./tracks";

export type WordViews = Pick<Services, "texts" | "words" | "senses">;

type Items = SplitRow["items"];

/** By period. */
async function itemsOf(
  { texts, words, senses }: WordViews,
  source: ModelSource,
  {
    query,
    view,
    filters,
    uses,
  }: { query: string; view: SplitView; filters: WordFilters; uses: number[] },
  task: Task,
): Promise<Items[]> {
  if (view === "frequency" || !uses.some(Boolean)) return [];
  if (view === "neighbours") {
    if (!(await words.find(source, query, task)).vectors) return [];
    const { rows } = await words.overview(source, [query], filters, task);
    return rows.map(({ neighbours }) =>
      neighbours.map(({ word, similarity }) => ({ name: word, value: similarity })),
    );
  }
  if (view === "senses") {
    const whole = await senses.view({ model: source.model, query }, task);
    // A suggested sense has only a number for a name.
    const names = whole.senses.map(({ name, words }) =>
      whole.suggested && words.length > 0 ? words.slice(0, 3).join(", ") : name,
    );
    const found = (await senses.view({ ...source, query }, task)).senses;
    return uses.map((_, period) =>
      found.flatMap(({ shares: { [period]: share } }, at) =>
        share ? { name: names[at], value: share.share, low: share.low, high: share.high } : [],
      ),
    );
  }
  const lists: Items[] = [];
  for (const period of uses.keys()) {
    const row = await texts.collocates(source, { query, period, position: "near" }, filters, task);
    lists.push(row.collocates.map(({ word, logDice }) => ({ name: word, value: logDice })));
  }
  return lists;
}

/** Puts a word view's own question once for each group. */
export async function splitByGroup(
  views: WordViews,
  { model, scope, query, facet, groups }: GroupQuestion,
  shown: { view: SplitView; filters: WordFilters },
  task: Task,
): Promise<SplitRow[]> {
  const rows: SplitRow[] = [];
  for (const [at, group] of groups.entries()) {
    const step = stepOf(task, at / groups.length, (at + 1) / groups.length);
    const source = { model, scope: inGroup(scope, facet, group) };
    const uses = (await views.texts.uses(source, [query], step))[0].map((count) => count ?? 0);
    const items = await itemsOf(views, source, { ...shown, query, uses }, step);
    (await views.texts.periods(source)).forEach(({ tokens }, period) => {
      if (tokens > 0)
        rows.push({ group, period, tokens, uses: uses[period], items: items[period] ?? [] });
    });
  }
  return rows;
}
