import type { Inventory } from "../../analyses/senses/inventory";
import { keyOf } from "../../ports/keys";
import type { Task } from "../../ports/task";
import type { Services } from "../services";
import type { SensesView } from "../services/sense";
import { resolve } from "../services/source";
import type { SharedCorpus } from "./shared-corpus";

/** The user's senses as each model shows them, with no passage, and codes that name no use. */
export async function sharedSenses(
  { study, senses }: Services,
  corpusOf: (id: string) => SharedCorpus,
  task?: Task,
): Promise<{ inventories: Inventory[]; portraits: Map<string, [string, SensesView][]> }> {
  const { models, inventories = [] } = study.manifest;
  const shown = new Set<Inventory>();
  const portraits = new Map<string, [string, SensesView][]>();
  for (const { id: model, ready, training } of models) {
    if (!ready || !training) continue;
    const corpus = corpusOf(training.corpus);
    const views: [string, SensesView][] = [];
    for (const inventory of inventories) {
      const { label, items } = await resolve(study, model, inventory.query);
      if (
        !items.every(({ words, phrases }) =>
          [...words, ...phrases.flatMap(({ slots }) => slots.flat())].every(
            (id) => id === null || corpus.hasId(id),
          ),
        )
      )
        continue;
      const view = await senses.view({ model, query: inventory.query }, task);
      if (!view.uses.some(Boolean)) continue;
      const bare = view.senses.map((sense) => ({
        ...sense,
        words: sense.words.filter(corpus.has),
        passages: [],
      }));
      views.push([
        label,
        {
          ...view,
          senses: bare,
          agreement: view.agreement && { ...view.agreement, disagreements: [] },
        },
      ]);
      shown.add(inventory);
    }
    portraits.set(keyOf("senses", model), views);
  }
  return {
    portraits,
    inventories: [...shown].map(({ query, senses, codes, second }) => {
      const numbers = new Map([...codes, ...second].map(({ use }, at) => [use, String(at)]));
      const numbered = <One extends { use: string }>(code: One): One => ({
        ...code,
        use: numbers.get(code.use)!,
      });
      return {
        query,
        senses: senses.map((sense) => ({ ...sense, suggested: [] })),
        codes: codes.map(numbered),
        second: second.map(numbered),
      };
    }),
  };
}
