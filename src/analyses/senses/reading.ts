import { type Address, addressOfId, idOfAddress, lotOf } from "../../corpus/text/addresses";
import type { Scope } from "../../corpus/text/scope";
import type { Sought, Text } from "../../corpus/text/text";
import type { Uses } from "../../corpus/text/uses";
import { firstIndex } from "../../numeric/indices";
import { addRow, centreRows, normaliseRow, rowCount, rowOf, type Rows } from "../../numeric/rows";
import { direction } from "../../numeric/vectors";
import type { Task } from "../../ports/task";
import { type ContextWords, type Dated, OwnPoints, REACH } from "./points";

/** Past this many uses, a sample is read. */
export const MOST_READ = 2000;

/** Beside about 1 for the corpus's own vectors. */
const ENCODER_WEIGHT = 1.5;

/** An encoder's points of some uses, which come in the order of the text. */
export type Encode = (uses: Uses, task?: Task) => Promise<Rows>;

/**
 * A query's uses, read as points when they are wanted. A use is its index among them all. Each has a
 * lot, and every sample is the uses with the lowest lots, so samples outlast any change to the corpus.
 */
export class Reading {
  private readonly lots: Float64Array;
  /** All the uses, by rising lot. */
  private readonly drawn: Uint32Array;
  private readonly points = new Map<number, Float32Array>();
  private readonly encodings = new Map<number, Float32Array>();
  private centres?: Rows[];
  /** The sample of the whole corpus, a use from each period in turn. */
  base: number[] = [];

  private constructor(
    readonly text: Text,
    readonly uses: Uses,
    private readonly addressOf: (use: number) => Address,
    readonly own: OwnPoints,
    private readonly encode?: Encode,
  ) {
    const lots = (this.lots = Float64Array.from(uses.indices(), (use) => lotOf(addressOf(use))));
    this.drawn = uses.indices().sort((a, b) => lots[a] - lots[b] || a - b);
  }

  static async of(
    text: Text,
    query: Sought,
    known: ContextWords,
    encode?: Encode,
    task?: Task,
  ): Promise<Reading> {
    const uses = await text.usesAnywhere(query, task);
    const { words, phrases } = query.target;
    const parts = phrases.flatMap(({ slots }) => slots.flatMap((ids) => ids ?? []));
    const own = new OwnPoints(known, [...new Set([...words, ...parts])]);
    const reading = new Reading(text, uses, await text.addresses(uses, task), own, encode);
    reading.base = inTurns(reading.byPeriod(), MOST_READ);
    await reading.read(reading.base, task);
    return reading;
  }

  /** Each period's uses in the scope, by rising lot. */
  byPeriod(scope?: Scope): number[][] {
    const { periodOf } = this.text.within(scope);
    const periods = this.text.periods.map((): number[] => []);
    for (const use of this.drawn) periods[periodOf[this.uses.document(use)]]?.push(use);
    return periods;
  }

  idOf(use: number): string {
    return idOfAddress(this.addressOf(use));
  }

  /** None if these texts lack it, and several if they hold copies of its document. */
  usesOf(id: string): number[] {
    const { drawn, lots } = this;
    const lot = lotOf(addressOfId(id));
    const found: number[] = [];
    for (
      let at = firstIndex(drawn.length, (at) => lots[drawn[at]] >= lot);
      lots[drawn[at]] === lot;
      at++
    )
      found.push(drawn[at]);
    return found;
  }

  /** Of a use that has been read. Its length is 1, and the query's average use is the origin. */
  point(use: number): Float32Array {
    return this.points.get(use)!;
  }

  get isEncoded(): boolean {
    return this.encode !== undefined;
  }

  /** Of a use in `base`: the encoder's own point. */
  encoded(use: number): Float32Array {
    return this.encodings.get(use)!;
  }

  async read(uses: number[], task?: Task): Promise<void> {
    const unread = [...new Set(uses)].filter((use) => !this.points.has(use)).sort((a, b) => a - b);
    (await this.pointsOf(unread, task)).forEach((point, at) => this.points.set(unread[at], point));
  }

  /** Keeps none of them. The uses must rise. */
  async pointsOf(uses: number[], task?: Task): Promise<Float32Array[]> {
    if (uses.length === 0) return [];
    const views = this.own.views(await this.contexts(uses, task));
    if (this.encode) {
      const rows = await this.encode(this.uses.pick(uses), task);
      if (!this.centres)
        uses.forEach((use, at) => this.encodings.set(use, Float32Array.from(rowOf(rows, at))));
      views.push({ rows, weight: ENCODER_WEIGHT });
    }
    this.centres ??= views.map(({ rows }) => centreRows({ ...rows, values: rows.values.slice() }));
    const width = views.reduce((sum, { rows }) => sum + rows.width, 0);
    const points = uses.map(() => new Float32Array(width));
    let start = 0;
    views.forEach(({ rows, weight }, view) => {
      for (let row = 0; row < rowCount(rows); row++) {
        addRow(rows, row, this.centres![view], 0, -1);
        normaliseRow(rows, row, weight);
        points[row].set(rowOf(rows, row), start);
      }
      start += rows.width;
    });
    return points.map((point) => direction([point]));
  }

  /** The uses must rise. */
  async contexts(uses: number[], task?: Task): Promise<Dated> {
    const periods = uses.map((use) => this.text.periodOf[this.uses.document(use)]);
    return { contexts: await this.text.contexts(this.uses.pick(uses), REACH, task), periods };
  }
}

/** So many items, the first of each list, then the second of each, and so on. */
export function inTurns<Item>(lists: Item[][], most: number): Item[] {
  const taken: Item[] = [];
  for (let turn = 0, left = lists; taken.length < most && left.length > 0; turn++) {
    left = left.filter(({ length }) => length > turn);
    for (const list of left) taken.push(list[turn]);
  }
  return taken.slice(0, most);
}
