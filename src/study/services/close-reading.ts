import pLimit from "p-limit";
import { type CloseReading, withMeasure, withReading } from "../../analyses/change/close-listing";
import type { CloseMeasure } from "../../analyses/change/close-measure";
import {
  FULL_DEPTH,
  type Reader,
  readLeaders,
  readQueries,
  withWords,
} from "../../analyses/change/close-reading";
import { type Comparison, OVER_TIME } from "../../analyses/change/comparison";
import type { ChangeList, ChangeRow } from "../../analyses/change/listing";
import { isWhole } from "../../corpus/text/scope";
import { keyOf, parseKey, prefixOf } from "../../ports/keys";
import { getRecord, putRecord } from "../../ports/store";
import type { Task } from "../../ports/task";
import { isOwned } from "../manifest";
import type { OpenStudy } from "../open-study";
import type { ChangeQuestion, ChangeService } from "./change";
import { nameOf } from "./change-tables";
import { encoderFor, isForeign } from "./encoder";

type Question = Omit<ChangeQuestion, "query">;
type Change = (reading: CloseReading) => CloseReading;

/** Measures changes anew with an encoder, and keeps what it finds with the study. */
export class CloseReadingService {
  private readonly keeping = pLimit(1);
  /** By key. A tab that only reads stores no result, but still shows it. */
  private readonly held = new Map<string, CloseReading>();

  constructor(
    private readonly study: OpenStudy,
    private readonly changes: ChangeService,
  ) {}

  isForeign(): Promise<boolean> {
    return isForeign(this.study);
  }

  /** Those that the study holds, the fullest first: of one comparison, or of all. */
  async readings(model: string, comparison?: Comparison): Promise<CloseReading[]> {
    const keys = await this.keysOf(model, comparison);
    const readings = await Promise.all(keys.map(async (key) => (await this.load(key))!));
    return readings.sort((a, b) => b.words.length - a.words.length);
  }

  /** Deletes those of a comparison. */
  async forget(model: string, comparison: Comparison): Promise<void> {
    for (const key of await this.keysOf(model, comparison)) {
      this.held.delete(key);
      await this.study.store.remove(key);
    }
  }

  private async keysOf(model: string, comparison?: Comparison): Promise<string[]> {
    const prefix = prefixOf("closeReading", model);
    const stored = (await this.study.store.list(prefix)).map(({ key }) => key);
    return [...new Set([...stored, ...this.held.keys()])].filter(
      (key) =>
        key.startsWith(prefix) && (!comparison || parseKey(key)?.names[2] === nameOf(comparison)),
    );
  }

  /** A query's row by each encoder that has read it. It needs no encoder. */
  async known(question: ChangeQuestion, task?: Task): Promise<ChangeRow[]> {
    const { model, comparison = OVER_TIME, scope } = question;
    const readings = isWhole(scope)
      ? await this.readings(this.study.model(model).id, comparison)
      : [];
    const row = readings.length > 0 && (await this.changes.report(question, task)).row;
    if (!row) return [];
    return readings.flatMap(({ words, encoder }) =>
      words
        .filter(({ word }) => word === row.word)
        .map((read) => withMeasure(row, read, encoder.name)),
    );
  }

  /** Reads the list's leaders until their order settles, and tells `watch` of every step. */
  async list(
    model: string,
    comparison: Comparison,
    encoder: string,
    task: Task = {},
    watch?: (reading: CloseReading) => void,
  ): Promise<ChangeList> {
    const list = await this.changes.list(model, comparison, task);
    const shared = await this.shared(model, comparison, encoder);
    if (shared) return withReading(list, shared);
    const { reader, reading, keep } = await this.begin({ model, comparison }, encoder, task);
    const watched = async (change: Change): Promise<CloseReading> => {
      const changed = await keep(change);
      watch?.(changed);
      return changed;
    };
    watch?.(reading);
    return withReading(list, await readLeaders(reader, list.rows, reading, watched, task));
  }

  /** As `changes.rowsFor`, with every row read in full, in the order that this gives them. */
  async rowsFor(
    question: Question,
    queries: string[],
    encoder: string,
    task: Task = {},
  ): Promise<{ rows: ChangeRow[]; missing: string[] }> {
    const { comparison = OVER_TIME, scope } = question;
    const model = this.study.model(question.model).id;
    const { rows, missing } = await this.changes.rowsFor(question, queries, task);
    const shared = await this.shared(model, comparison, encoder);
    const begun = shared ? undefined : await this.begin(question, encoder, task);
    const reading = shared ?? begun!.reading;
    const known = reading.words.filter(
      ({ depth }) => shared || (depth >= FULL_DEPTH && isWhole(scope)),
    );
    const measures = new Map<string, CloseMeasure>(known.map((word) => [word.word, word]));

    if (begun) {
      const listed = new Set(
        (await this.changes.list(model, comparison)).rows.map(({ word }) => word),
      );
      const unread = rows.map(({ word }) => word).filter((word) => !measures.has(word));
      for await (const read of readQueries(begun.reader, unread, FULL_DEPTH, task)) {
        read.forEach((measure, word) => measures.set(word, measure));
        const kept = [...read]
          .filter(([word]) => isWhole(scope) && listed.has(word))
          .map(([word, measure]) => ({ ...measure, word, depth: FULL_DEPTH, leads: false }));
        if (kept.length > 0) await begun.keep((held) => withWords(held, kept));
      }
    }
    const read = rows.flatMap((row) => {
      const close = measures.get(row.word);
      return close ? withMeasure(row, close, reading.encoder.name) : [];
    });
    const others = rows.filter(({ word }) => !measures.has(word));
    return { rows: [...read.sort((a, b) => b.score - a.score), ...others], missing };
  }

  /** A copy without texts can only show what was read before it was shared. */
  private async shared(model: string, comparison: Comparison, encoder: string) {
    if (this.study.manifest.hasTexts) return;
    return (await this.readings(model, comparison)).find((held) => held.encoder.name === encoder);
  }

  private async load(key: string): Promise<CloseReading | undefined> {
    const { store } = this.study;
    return this.held.get(key) ?? ((await store.has(key)) ? getRecord(store, key) : undefined);
  }

  private async begin(question: Question, name: string, task: Task) {
    const { study } = this;
    const model = study.model(question.model).id;
    const encoder = await encoderFor(study, name, task);
    const text = await study.text(model);
    const draws = new Map<string, ReturnType<Reader["draw"]>>();
    const reader: Reader = {
      draw: (query, task) =>
        draws.get(query) ??
        draws.set(query, this.changes.draw({ ...question, query }, task)).get(query)!,
      points: (uses, task) => encoder.points(text, uses, task),
    };
    const { identity } = encoder;
    const key = keyOf(
      "closeReading",
      model,
      identity.digest,
      nameOf(question.comparison ?? OVER_TIME),
    );
    const current = async (): Promise<CloseReading> =>
      (await this.load(key)) ?? { encoder: identity, words: [], rounds: 0 };
    const keep = (change: Change): Promise<CloseReading> =>
      this.keeping(async () => {
        const reading = change(await current());
        this.held.set(key, reading);
        await study.withoutChanges(async () => {
          if (isOwned(key, study.manifest)) await putRecord(study.store, key, reading);
        });
        return reading;
      });
    return { reader, reading: await current(), keep };
  }
}
