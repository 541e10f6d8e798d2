import { Classifier, usesNamed } from "../../analyses/senses/classifier";
import {
  type Inventory,
  nameOf,
  partsOfSense,
  type SenseMethod,
  senseNamed,
} from "../../analyses/senses/inventory";
import { contextWordsOf } from "../../analyses/senses/points";
import { Reading } from "../../analyses/senses/reading";
import { scanSenses } from "../../analyses/senses/scan/scan";
import { suggestSenses } from "../../analyses/senses/suggestions";
import { parseQuery, type ResolvedQuery, resolveQuery } from "../../corpus/text/query";
import { Uses } from "../../corpus/text/uses";
import { isLoneLetter } from "../../corpus/words/characters";
import { range } from "../../numeric/indices";
import { InputError } from "../../ports/input-error";
import { newId } from "../../ports/keys";
import { stepOf, type Task } from "../../ports/task";
import type { OpenStudy } from "../open-study";
import { encoderFor } from "./encoder";
import { stopWordsOf } from "./source";

const BATCH = 5000;

/** A query's senses as they now stand, in one model's texts. */
export interface SenseState {
  /** Names the reading. */
  key: string;
  reading: Reading;
  inventory: Inventory;
  /** Whether the user has yet to touch them. */
  suggested: boolean;
  classifier: Classifier;
}

/** The stored inventory, if any, even if the word has since been merged or the concept renamed. */
export async function storedInventory(
  study: OpenStudy,
  model: string,
  query: ResolvedQuery,
): Promise<Inventory | undefined> {
  const { inventories = [], concepts } = study.manifest;
  const text = await study.text(model);
  const labelOf = (typed: string): string =>
    resolveQuery(text.corpus, parseQuery(typed, concepts)).label;
  return (
    inventories.find((one) => one.query === query.label) ??
    inventories.find((one) => labelOf(one.query) === query.label)
  );
}

/** Whose senses are asked for, and how its uses are read. */
export interface SenseSubject {
  model: string;
  query: ResolvedQuery;
  encoder?: string;
  method?: SenseMethod;
}

/** Which words say something of a use: no stop word, lone letter or word of the query. */
export async function contentWords(
  study: OpenStudy,
  model: string,
  { target }: ResolvedQuery,
): Promise<(id: number) => boolean> {
  const [{ corpus }, stop] = await Promise.all([study.text(model), stopWordsOf(study, model)]);
  const { words } = corpus;
  return (id) => !stop.has(words[id]) && !isLoneLetter(words[id]) && !target.words.includes(id);
}

/** `given` stands in for the stored inventory. Null sets that aside. */
export async function senseState(
  study: OpenStudy,
  { model, query, encoder: name, method = "clusters" }: SenseSubject,
  task?: Task,
  given?: Inventory | null,
): Promise<SenseState> {
  const text = await study.text(model);
  study.requireTexts();
  const encoder = name === undefined ? undefined : await encoderFor(study, name, task);
  const key = JSON.stringify([model, query.label, encoder?.identity.digest]);
  const read = async (task: Task): Promise<Reading> => {
    const [known] = await Promise.all([
      study.cached(`context-words/${model}`, async () =>
        contextWordsOf(await study.embedding(model), text.corpus),
      ),
      text.usesAnywhere(query, task),
    ]);
    const encode = encoder && ((uses: Uses, task?: Task) => encoder.points(text, uses, task));
    return Reading.of(text, query, known, encode, task);
  };
  const reading = await study.cached(`reading/${key}`, read, task);
  const suggest = async (task: Task): Promise<Inventory> => ({
    query: query.label,
    ...(method === "scan"
      ? {
          method,
          senses: await scanSenses(
            study.pool,
            reading,
            await contentWords(study, model, query),
            task,
          ),
        }
      : { senses: await suggestSenses(reading, task) }),
    codes: [],
    second: [],
  });
  const stored = given === undefined ? await storedInventory(study, model, query) : given;
  const inventory = stored ?? (await study.cached(`suggestions/${method}/${key}`, suggest, task));
  await reading.read(usesNamed(reading, inventory), task);
  return {
    key,
    reading,
    inventory,
    suggested: !stored,
    classifier: new Classifier(reading, inventory),
  };
}

const revisions = new WeakMap<Inventory, string>();

/** The query that stands for one sense of another. `written` is `weather`, with `@english` for an encoder and `@scan` for a method. */
export async function senseQuery(
  study: OpenStudy,
  model: string,
  query: ResolvedQuery,
  written: string,
): Promise<ResolvedQuery> {
  const { name, ways } = partsOfSense(written);
  const { reading, inventory, classifier, ...state } = await senseState(study, {
    model,
    query,
    ...ways,
  });
  const sense = senseNamed(inventory.senses, name);
  if (!sense)
    throw new InputError(
      `“${query.label}” has no sense “${name}”. It has ${inventory.senses.map(nameOf).join(", ") || "none"}.`,
    );
  if (!revisions.has(inventory)) revisions.set(inventory, newId());
  const key = revisions.get(inventory)!;

  const classify = async (task: Task): Promise<Int8Array> => {
    const { length } = reading.uses;
    const places = new Int8Array(length);
    for (let first = 0; first < length; first += BATCH) {
      const uses = range(first, Math.min(length, first + BATCH));
      const points = await reading.pointsOf(
        uses,
        stepOf(task, first / length, Math.min(1, (first + BATCH) / length)),
      );
      uses.forEach((use, at) => (places[use] = classifier.senseOf(use, points[at]).place));
    }
    return places;
  };
  const uses = async (task?: Task): Promise<Uses> => {
    const places = await study.cached(`senses/${state.key}/${key}`, classify, task);
    return reading.uses.filter((use) => places[use] === inventory.senses.indexOf(sense));
  };
  return {
    ...query,
    label: `${query.label}#${nameOf(sense)}${written.slice(name.length)}`,
    chosen: { key, uses },
  };
}
