import { groupBy } from "../../numeric/indices";
import { type Slot, smoother } from "./slots";
import type { Fit } from "./typicality";
import { type CountTable, letterSequences, type Usage } from "./usage";

/** How far a slot borrows counts from its neighbours, as shares of the whole span of time. */
const REACHES = [0, 1 / 40, 1 / 8];
/** How much average text is mixed into each slot's counts, in slots. */
const WORD_PRIORS = [0.3, 3];
const LETTER_PRIORS = [1];
/** A product of this many likelihood ratios cannot overflow. */
const FACTORS_A_LOGARITHM = 64;

/** Every reach with every prior is one naive Bayes model. The slots' sizes make one more. */
export const MODELS = REACHES.length * (WORD_PRIORS.length + LETTER_PRIORS.length) + 1;

/** The model of words with the longest reach and the least smoothing judges a passage's agreement. */
const BROAD = { reach: REACHES.length - 1, prior: 0 };

/** The language models of one table, from which one work's counts can be withheld. */
class Likelihoods {
  readonly ids: Map<string, number>;
  private readonly smoothers: ((values: Float64Array) => Float64Array)[];
  private readonly sizes: Float64Array;
  private readonly row: Float64Array;
  private readonly withheld: Uint32Array;
  private withheldSlot = 0;
  private withheldTotal = 0;

  constructor(
    private readonly table: CountTable,
    private readonly priors: number[],
    times: number[],
  ) {
    this.ids = new Map(table.terms.map((term, id) => [term, id]));
    const span = times.at(-1)! - times[0];
    this.smoothers = REACHES.map((reach) =>
      reach > 0 ? smoother(times, reach * span) : (values) => values,
    );
    this.sizes = new Float64Array(times.length);
    table.counts.forEach((count, entry) => (this.sizes[table.slots[entry]] += count));
    this.row = new Float64Array(times.length);
    this.withheld = new Uint32Array(table.terms.length);
  }

  withhold(term: number, slot: number): void {
    this.withheld[term]++;
    this.withheldTotal++;
    this.withheldSlot = slot;
  }

  restore(): void {
    this.withheld.fill(0);
    this.withheldTotal = 0;
  }

  /** Fills `row` with a term's counts, and gives their sum. */
  count(term: number): number {
    const { offsets, slots, counts } = this.table;
    let total = -this.withheld[term];
    this.row.fill(0)[this.withheldSlot] = total;
    for (let entry = offsets[term]; entry < offsets[term + 1]; entry++) {
      this.row[slots[entry]] += counts[entry];
      total += counts[entry];
    }
    return total;
  }

  /** Fills `row` with the slots' sizes, and gives their sum. */
  private countAll(): number {
    this.row.set(this.sizes);
    this.row[this.withheldSlot] -= this.withheldTotal;
    return this.row.reduce((sum, size) => sum + size, 0);
  }

  /** The terms' net evidence for their best slot, as a share of all their evidence for it and against. */
  agreement(terms: number[], scores: Float64Array): number {
    const { row, priors } = this;
    const first = (BROAD.reach * priors.length + BROAD.prior) * row.length;
    const own = scores.subarray(first, first + row.length);
    const best = own.indexOf(Math.max(...own));
    const weight = (total: number): number => {
      const near = this.smoothers[BROAD.reach](row)[best];
      return Math.log(1 + (near * row.length) / (total * priors[BROAD.prior]));
    };
    const usual = weight(this.countAll());
    let [net, all] = [0, 0];
    for (const term of terms) {
      const total = this.count(term);
      const evidence = total > 0 ? weight(total) - usual : 0;
      net += evidence;
      all += Math.abs(evidence);
    }
    return all > 0 ? net / all : 0;
  }

  /** The Kullback–Leibler divergence of a passage's frequencies from those of all the texts. */
  divergence(passage: string[]): number {
    const total = this.countAll();
    let divergence = 0;
    for (const [term, uses] of groupBy(passage, (term) => term)) {
      const id = this.ids.get(term);
      const usual = ((id === undefined ? 0 : this.count(id)) + 0.5) / total;
      const share = uses.length / passage.length;
      divergence += share * Math.log(share / usual);
    }
    return divergence;
  }

  /** Models × slots: the log of how much likelier the terms are in a slot than in all the texts. */
  weigh(terms: number[]): Float64Array {
    const { priors, smoothers, row } = this;
    const slots = row.length;
    const logs = new Float64Array(smoothers.length * priors.length * slots);
    const products = new Float64Array(logs.length).fill(1);
    const takeLogarithms = (): void => {
      for (let i = 0; i < logs.length; i++) logs[i] += Math.log(products[i]);
      products.fill(1);
    };
    let seen = 0;
    for (const term of terms) {
      const total = this.count(term);
      if (total === 0) continue;
      let at = 0;
      for (const smooth of smoothers) {
        const counts = smooth(row);
        for (const prior of priors) {
          const scale = slots / (total * prior);
          for (let slot = 0; slot < slots; slot++) products[at++] *= 1 + counts[slot] * scale;
        }
      }
      if (++seen % FACTORS_A_LOGARITHM === 0) takeLogarithms();
    }
    if (seen === 0) return logs;
    takeLogarithms();

    const mean = this.countAll() / slots;
    let at = 0;
    for (const smooth of smoothers) {
      const sizes = smooth(row);
      for (const prior of priors)
        for (const size of sizes) logs[at++] -= seen * Math.log(1 + size / (mean * prior));
    }
    return logs;
  }
}

/** What a passage says for each slot, by each model. */
export interface Evidence extends Fit {
  /** Models × slots. */
  scores: Float64Array;
  /** A slot that holds nothing but the withheld work. Its emptiness would give the answer away. */
  closed?: number;
}

/** Weighs passages against the counts. */
export class NaiveBayes {
  private readonly words: Likelihoods;
  private readonly letters: Likelihoods;
  private readonly spellings = new Map<string, number[]>();
  private withheldDocument?: number;

  constructor(
    private readonly usage: Usage,
    private readonly slots: Slot[],
  ) {
    const times = slots.map(({ time }) => time);
    this.words = new Likelihoods(usage.words, WORD_PRIORS, times);
    this.letters = new Likelihoods(usage.letters, LETTER_PRIORS, times);
  }

  knows(word: string): boolean {
    const id = this.words.ids.get(word);
    return id !== undefined && this.words.count(id) > 0;
  }

  /** Forgets words of a slot until `restore`, exactly as if they had never been counted. */
  withhold(ids: Uint32Array, slot: number, wholeDocument: boolean): void {
    const { words, firstRare } = this.usage;
    for (const id of ids) {
      if (!words.terms[id]) continue;
      this.words.withhold(id, slot);
      if (id < firstRare) continue;
      for (const sequence of this.spell(words.terms[id])) this.letters.withhold(sequence, slot);
    }
    if (wholeDocument) this.withheldDocument = slot;
  }

  restore(): void {
    this.words.restore();
    this.letters.restore();
    this.withheldDocument = undefined;
  }

  /** A word counts once however often the passage repeats it, so a topic cannot drown the rest. */
  weigh(passage: string[]): Evidence {
    const distinct = [...new Set(passage)];
    const scores = this.scoresOf(distinct);
    const documents = this.slots.map(
      ({ documents }, slot) => documents - Number(slot === this.withheldDocument),
    );
    const sizes = documents.map((count) => Math.log(Math.max(1, count)));
    const scale = 1 / Math.sqrt(passage.length);
    for (let i = 0; i < scores.length; i++) scores[i] *= scale;
    scores.set(sizes, scores.length - sizes.length);
    const closed = documents.indexOf(0);
    const ids = distinct.flatMap((word) => this.words.ids.get(word) ?? []);
    return {
      length: passage.length,
      agreement: this.words.agreement(ids, scores),
      likeness: -this.words.divergence(passage),
      scores,
      closed: closed < 0 ? undefined : closed,
    };
  }

  /** Models × slots: the sum of what each word says. */
  scoresOf(words: string[]): Float64Array {
    const ids: number[] = [];
    const sequences: number[] = [];
    for (const word of words) {
      const id = this.words.ids.get(word);
      if (id !== undefined) ids.push(id);
      if (id === undefined || id >= this.usage.firstRare) sequences.push(...this.spell(word));
    }
    const scores = new Float64Array(MODELS * this.slots.length);
    const ofWords = this.words.weigh(ids);
    scores.set(ofWords);
    scores.set(this.letters.weigh(sequences), ofWords.length);
    return scores;
  }

  private spell(word: string): number[] {
    let sequences = this.spellings.get(word);
    if (!sequences) {
      sequences = letterSequences(word).flatMap((sequence) => this.letters.ids.get(sequence) ?? []);
      this.spellings.set(word, sequences);
    }
    return sequences;
  }
}
