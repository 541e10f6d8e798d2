import { keyOf, parseKey, prefixOf } from "../ports/keys";
import { getRecord } from "../ports/store";
import type { Task } from "../ports/task";
import type { Repeat } from "./dossier/command";
import { digest } from "./epoch-sources";
import type { Manifest } from "./manifest";
import type { OpenStudy } from "./open-study";

/** A question about groups, an axis, new words or robustness, with its answer. */
export interface Finding<Result> {
  question: Repeat;
  result: Result;
  /** False once the groups, concepts, senses or lexicon that it names have been changed. */
  isCurrent: boolean;
}

type Stored<Result> = Omit<Finding<Result>, "isCurrent"> & { meaning: string };

/** Stands for the user's definitions of the names in a question. */
function meaningOf(question: Repeat, manifest: Manifest): Promise<string> {
  const { query, repeated, scope, options } = question;
  const typed = JSON.stringify([query, repeated]);
  const facets = [options?.by, options?.unit, ...Object.keys(scope?.facets ?? {})];
  const { ownFacets = [] } = manifest;
  // A facet may build on those before it.
  const last = ownFacets.findLastIndex(({ name }) => facets.includes(name));
  return digest(
    ownFacets.slice(0, last + 1),
    typed.includes("@") && manifest.concepts,
    typed.includes("#") && manifest.inventories,
    options?.emotions && [manifest.epochs?.lexicon?.id, manifest.epochs?.forceEnglish],
  );
}

/** Works out an answer once, and keeps it with its question. `also` is whatever else it depends on. */
export async function found<Result>(
  study: OpenStudy,
  { model, also, ...question }: Repeat & { model?: string; also?: unknown },
  compute: (task: Task) => Promise<Result>,
  task?: Task,
): Promise<Result> {
  const { manifest } = study;
  const meaning = await meaningOf(question, manifest);
  const name = await digest(question, meaning, also, model ?? manifest.division);
  const key = keyOf("finding", model ?? manifest.corpus!, question.command, name);
  const work = async (task: Task): Promise<Stored<Result>> => ({
    ...{ question, meaning },
    result: await compute(task),
  });
  return (await study.remembered(key, work, task)).result;
}

/** The commands whose answers the study holds for a model. */
export async function commandsAnswered({ store }: OpenStudy, model: string): Promise<string[]> {
  const parts = await store.list(prefixOf("finding", model));
  return parts.map(({ key }) => parseKey(key)!.names[1]);
}

export async function findingsOf<Result>(
  { store, manifest }: OpenStudy,
  model: string,
  command: string,
): Promise<Finding<Result>[]> {
  const parts = await store.list(prefixOf("finding", model, command));
  return Promise.all(
    parts.map(async ({ key }) => {
      const { question, result, meaning } = await getRecord<Stored<Result>>(store, key);
      return { question, result, isCurrent: meaning === (await meaningOf(question, manifest)) };
    }),
  );
}
