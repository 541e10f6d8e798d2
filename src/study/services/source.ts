import { WordFinder } from "../../analyses/word/lookup";
import { restsOnFew } from "../../analyses/word/track";
import { parseQuery, partSense, type ResolvedQuery } from "../../corpus/text/query";
import type { Scope } from "../../corpus/text/scope";
import type { Text } from "../../corpus/text/text";
import { type StopWords, stopWordsFor, TELLING_WORDS } from "../../corpus/words/stop-words";
import { firstWords } from "../../corpus/words/word-ids";
import { type Accept, spaceOf } from "../../model/word-space";
import { InputError } from "../../ports/input-error";
import { keyOf } from "../../ports/keys";
import type { Task } from "../../ports/task";
import { digest } from "../epoch-sources";
import type { Jobs } from "../jobs";
import type { OpenStudy } from "../open-study";
import { senseQuery } from "./sense-state";

/** Where a question about words is put. */
export interface Source {
  /** A model's id. Without one, the study's present texts and periods are meant. */
  model?: string;
  scope?: Scope;
}

export interface WordFilters {
  hideRare?: boolean;
  hideStop?: boolean;
}

/** Names a model's texts, or the present ones, for as long as they stay the same. */
export function sourceKey({ manifest }: OpenStudy, model?: string): string {
  return JSON.stringify([model ?? [manifest.corpus, manifest.division], manifest.ownFacets]);
}

/** Goes through a source's texts once, and keeps what was found with the study. */
export async function surveyed<T>(
  study: OpenStudy,
  name: string,
  { model, scope }: Source,
  survey: (text: Text<Jobs>, task: Task) => Promise<T>,
  task?: Task,
): Promise<T> {
  const source = sourceKey(study, model);
  const text = await study.text(model);
  study.requireTexts();
  const key = keyOf("survey", model ?? text.corpus.id, name, await digest(source, scope));
  return study.remembered(key, (task) => survey(text, task), task);
}

export function isImported(study: OpenStudy, model?: string): boolean {
  return model !== undefined && !study.model(model).training;
}

export function finderOf(study: OpenStudy, model?: string): Promise<WordFinder> {
  return study.cached(`finder/${sourceKey(study, model)}`, async () => {
    const [embedding, text] = await Promise.all([
      model ? study.embedding(model) : undefined,
      isImported(study, model) ? undefined : study.text(model),
    ]);
    return new WordFinder(embedding && spaceOf(embedding), text?.corpus);
  });
}

export async function resolve(
  study: OpenStudy,
  model: string | undefined,
  typed: string,
): Promise<ResolvedQuery> {
  const [whole, sense] = partSense(typed);
  const query = (await finderOf(study, model)).resolve(parseQuery(whole, study.manifest.concepts));
  if (sense === undefined) return query;
  if (!model) throw new InputError("Senses need a trained model.");
  return senseQuery(study, model, query, sense);
}

/** Whether it asks only for whole words, wherever they stand, which needs no text. */
export function isWords({ target, near, chosen }: ResolvedQuery): boolean {
  return target.phrases.length === 0 && near.length === 0 && !chosen;
}

export function stopWordsOf(study: OpenStudy, model?: string): Promise<StopWords> {
  return study.cached(`stop-words/${sourceKey(study, model)}`, async () =>
    stopWordsFor(
      model
        ? (await study.embedding(model)).words
        : firstWords(await study.corpus(), TELLING_WORDS),
    ),
  );
}

export async function acceptOf(
  study: OpenStudy,
  model: string | undefined,
  { hideRare, hideStop }: WordFilters,
): Promise<Accept> {
  const stop = hideStop ? await stopWordsOf(study, model) : undefined;
  return (word, count) => !(hideRare && restsOnFew(count)) && !stop?.has(word);
}
