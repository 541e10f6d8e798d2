import { keyOf, prefixOf } from "../../ports/keys";
import { getRecord } from "../../ports/store";
import type { Task } from "../../ports/task";
import { unlessUnsuited } from "../archive/preparation";
import { commandsAnswered } from "../findings";
import { NGRAMS } from "../manifest";
import type { EpochAccount } from "../methods/analyses";
import { accountOf, type CorpusAccount } from "../methods/corpus";
import { describeMethods, type Methods } from "../methods/paragraph";
import type { OpenStudy } from "../open-study";
import type { ChangeService } from "./change";
import type { CloseReadingService } from "./close-reading";
import type { EpochService } from "./epoch";

/** What a study writes for the user's article. */
export class MethodsService {
  constructor(
    private readonly study: OpenStudy,
    private readonly changes: ChangeService,
    private readonly close: CloseReadingService,
    private readonly epochs: EpochService,
  ) {}

  async describe(id: string, task?: Task): Promise<Methods> {
    const model = this.study.model(id);
    const { name, provenance, ownFacets, inventories, pins = [] } = this.study.manifest;
    // A shared copy holds no findings, but may hold pins of them.
    const pinned = pins.flatMap(({ model: own = model, command = [] }) => {
      const [name, , query, ...options] = command;
      if (!name || own.id !== model.id) return [];
      if (name !== "senses") return name;
      const isCoded = inventories?.some((inventory) => inventory.query === query);
      return isCoded ? [] : options.includes("scan") ? "scan" : name;
    });
    return describeMethods({
      ...{ name, provenance, model },
      ownFacets: model.training && ownFacets,
      commands: [...(await commandsAnswered(this.study, model.id)), ...pinned],
      corpus: model.training && {
        choices: (await this.study.corpus(model.training.corpus)).choices,
        account: await this.account(model.id, task),
      },
      comparisons: await this.changes.comparisons(model.id),
      readings: await this.close.readings(model.id),
      inventories: model.training && inventories,
      epochs: await this.epochAccount(task),
    });
  }

  /** A shared copy has its owner's, or if of format 1 all that is needed to work it out. */
  account(model: string, task?: Task): Promise<CorpusAccount> {
    const { study } = this;
    const key = keyOf("account", model);
    const load = async (task: Task): Promise<CorpusAccount> =>
      (await study.store.has(key))
        ? getRecord(study.store, key)
        : accountOf(await study.text(model), study.model(model).training!.division, task);
    return study.cached(key, load, task);
  }

  private async epochAccount(task?: Task): Promise<EpochAccount | undefined> {
    const { corpus, epochs: choices = {} } = this.study.manifest;
    const owner = choices.ngrams ? NGRAMS : corpus;
    if (!owner || (await this.study.store.list(prefixOf("epochs", owner))).length === 0) return;
    const timeline = await unlessUnsuited(this.epochs.timeline(task));
    return timeline && { choices, timeline };
  }
}
