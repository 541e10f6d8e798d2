import { queryWord, wordId } from "../../corpus/words/reading";
import { wordAt } from "../../corpus/words/word-ids";
import { type Picture, pictureOf } from "../../training/live/picture";
import { Standings } from "../../training/live/standings";
import { suggestWord } from "../../training/live/suggestion";
import type { Glimpse } from "../../training/run";
import type { TrainingSetup } from "./planning";

export interface Frame extends Picture {
  /** The label of the stage that it was taken in. */
  stage: string;
  /** The share of the run that was done. */
  done: number;
}

/** A word's pictures, from when it was first followed. */
export interface Film {
  word: string;
  frames: Frame[];
}

/** Between glimpses, a run trains for at least this many times as long as the quickest of its stage took. */
const SPACING = 15;
/** Milliseconds in which the eye can follow a move. Vectors settle as a stage goes on, so the gaps grow. */
const FIRST_GAP = 500;
const GAP_GROWTH = 1.3;
const LONGEST_GAP = 10_000;
/** The first word that was followed, and the latest. */
const MOST_WORDS = 4;
const MOST_FRAMES = 80;

/** Takes pictures of the followed words while a run goes on. */
export class Filming {
  /** How many glimpses it has had. */
  glimpses = 0;
  private readonly standings: Standings;
  private moment?: Pick<Frame, "stage" | "done">;
  /** By model word. `seen` is the glimpse of its last frame. */
  private readonly followed = new Map<number, Film & { seen: number }>();
  private suggestion?: Promise<number>;
  private last = { at: -Infinity, cost: 0, leastCost: Infinity, gap: 0 };

  constructor(private readonly setup: Pick<TrainingSetup, "corpus" | "data">) {
    this.standings = new Standings(setup.data);
  }

  /** Takes a glimpse if the stage is new or one is due. Pictures are drawn later, while the run goes on. */
  async offer(glimpse: () => Promise<Glimpse>, stage: string, done: number): Promise<void> {
    const leastCost = Math.min(this.last.leastCost, this.last.cost);
    const wait = Math.max(this.last.gap, SPACING * leastCost);
    const isNew = stage !== this.moment?.stage;
    if (!isNew && performance.now() < this.last.at + wait) return;
    if (this.moment) await this.films();
    const started = performance.now();
    this.standings.take(await glimpse());
    const at = performance.now();
    const gap = isNew ? FIRST_GAP : Math.min(LONGEST_GAP, this.last.gap * GAP_GROWTH);
    this.last = { at, gap, cost: at - started, leastCost: isNew ? Infinity : leastCost };
    this.moment = { stage, done };
    this.glimpses++;
  }

  /** Follows a word from now on, or without one a word of its own choice. Null if it has no vectors. */
  async follow(typed: string): Promise<Film | null> {
    const { corpus, data } = this.setup;
    const word = typed
      ? data.vocabulary.words.indexOf(wordId(corpus, queryWord(typed, corpus.choices)))
      : await (this.suggestion ??= suggestWord(data, this.spell));
    if (!this.standings.has(word)) return null;
    if (!this.followed.has(word)) {
      if (this.followed.size === MOST_WORDS) this.followed.delete([...this.followed.keys()][1]);
      this.followed.set(word, { word: this.spell(word), frames: [], seen: 0 });
    }
    return this.filmOf(word);
  }

  /** Gives the films, and draws no more: the last glimpse's vectors may then be given up. */
  async end(): Promise<Film[]> {
    const films = await this.films();
    this.moment = undefined;
    return films;
  }

  /** Of all followed words, up to the last glimpse. */
  private async films(): Promise<Film[]> {
    if (this.followed.size === 0) await this.follow("");
    return [...this.followed.keys()].map((word) => this.filmOf(word));
  }

  private filmOf(word: number): Film {
    const film = this.followed.get(word)!;
    if (this.moment && film.seen < this.glimpses) {
      const started = performance.now();
      if (film.frames.length === MOST_FRAMES)
        film.frames = film.frames.filter((_, index) => index % 2 === 1 || index === 0);
      const picture = pictureOf(this.standings, word, this.spell, film.frames.at(-1));
      film.frames.push({ ...picture, ...this.moment });
      film.seen = this.glimpses;
      this.last.cost += performance.now() - started;
    }
    return { word: film.word, frames: film.frames };
  }

  private readonly spell = (word: number): string =>
    wordAt(this.setup.corpus, this.setup.data.vocabulary.words[word]);
}
