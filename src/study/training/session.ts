import { wordAt } from "../../corpus/words/word-ids";
import { type IterationCost, shareDone, workLeft } from "../../training/cost";
import type { Iteration } from "../../training/iteration";
import { methodOf } from "../../training/methods";
import type { IterationEnd } from "../../training/run";
import type { BackendName } from "../../training/settings";
import type { Training } from "../model";
import { Filming } from "./filming";
import type { TrainingSetup } from "./planning";

export interface TrainingStatus {
  model: string;
  state: "running" | "paused";
  backend: BackendName;
  threads: number;
  /** Its label. */
  stage: string;
  /** Of the whole run, from 0 to 1. */
  done: number;
  secondsLeft: number;
  /** Whether stopping now would leave a usable model. If not, it leaves one to resume. */
  keepable: boolean;
  history: Iteration[];
  /** For each pair of adjacent periods, some of the words that the last iteration first found stable. */
  newlyStable: string[][];
  notices: string[];
  /** It grows whenever the followed words have a new picture. */
  glimpses: number;
}

const SHOWN_STABLE = 12;
/** A thread's words a second, until the run has shown its own. */
const ASSUMED_SPEED = 1.5e6;

/** Sets the flags in `ever`, and gives the rows where they are new. */
function addFlags(ever: Uint8Array, flags: Uint8Array): number[] {
  const found: number[] = [];
  for (let row = 0; row < flags.length; row++) if (flags[row] > ever[row]) found.push(row);
  for (const row of found) ever[row] = 1;
  return found;
}

/** A run as the user sees and steers it. */
export class Session {
  training: Training;
  /** Absent unless someone watches. */
  readonly filming?: Filming;
  readonly work: IterationCost[];
  private keepable = false;
  private newlyStable: string[][] = [];
  private readonly everStable: Uint8Array[];
  private stopping = false;
  private pause?: { over: Promise<void>; end(): void };
  private readonly timed = { since: performance.now(), seconds: 0, words: 0 };

  constructor(
    readonly model: string,
    private readonly setup: TrainingSetup,
    training: Training,
    private readonly onChange: () => void,
    watched = false,
  ) {
    this.filming = watched ? new Filming(setup) : undefined;
    this.training = { ...training, history: [...training.history] };
    this.work = setup.algorithm.work(setup.data, setup.settings, training.threads);
    this.everStable = setup.data.rows.map(({ words }) => new Uint8Array(words.length));
  }

  get status(): TrainingStatus {
    const { backend, threads, history, notices } = this.training;
    const { seconds, words } = this.timed;
    const { stage } = this.work[Math.min(history.length, this.work.length - 1)];
    const left = workLeft(this.work, history.length);
    return {
      model: this.model,
      state: this.pause ? "paused" : "running",
      backend,
      threads,
      stage: methodOf(this.setup.settings).stages[stage],
      done: shareDone(this.work, history.length),
      secondsLeft: left / (words > 0 ? words / seconds : threads * ASSUMED_SPEED),
      keepable: this.keepable,
      history: [...history],
      newlyStable: this.newlyStable,
      notices,
      glimpses: this.filming?.glimpses ?? 0,
    };
  }

  /** Whether the user has asked for a pause or a stop. */
  get halting(): boolean {
    return this.stopping || this.pause !== undefined;
  }

  /** Takes in a finished iteration. */
  record({ iteration, stable }: IterationEnd): void {
    this.timed.words += this.work[this.training.history.length].words;
    this.training.history.push(iteration);
    this.clock();
    this.keepable = stable !== undefined;
    const { rows } = this.setup.data;
    this.newlyStable = (stable ?? []).slice(0, -1).map((flags, period) => {
      const found = addFlags(this.everStable[period], flags);
      // Evenly spaced, since the most frequent are all function words.
      const spacing = Math.ceil(found.length / SHOWN_STABLE);
      return found
        .filter((_, index) => index % spacing === 0)
        .map((row) => this.spell(rows[period].words[row]));
    });
    this.onChange();
  }

  /** Offers the vectors as they stand to whoever watches. `stage` is a label. */
  async show(glimpse: IterationEnd["glimpse"], stage: string, done?: number): Promise<void> {
    if (!glimpse || !this.filming) return;
    const { glimpses } = this.filming;
    await this.filming.offer(glimpse, stage, done ?? this.status.done);
    if (this.filming.glimpses > glimpses) this.onChange();
  }

  /** Adds the time since the last call to the run's. */
  clock(): void {
    const seconds = (performance.now() - this.timed.since) / 1000;
    this.timed.since = performance.now();
    this.timed.seconds += seconds;
    this.training.seconds += seconds;
  }

  /** Goes back to a checkpoint, to carry on with another back end. */
  rewind(training: Training): void {
    this.training = { ...training, history: [...training.history] };
    this.keepable = false;
    this.onChange();
  }

  /** Waits out a pause. */
  async proceedOrStop(): Promise<"go" | "stop"> {
    this.clock();
    while (this.pause) await this.pause.over;
    this.timed.since = performance.now();
    return this.stopping ? "stop" : "go";
  }

  steer(order: "pause" | "proceed" | "stop"): void {
    this.stopping ||= order === "stop";
    this.pause?.end();
    this.pause = undefined;
    if (order === "pause" && !this.stopping) {
      let end!: () => void;
      this.pause = { over: new Promise((resolve) => (end = resolve)), end };
    }
    this.onChange();
  }

  private spell(word: number): string {
    return wordAt(this.setup.corpus, this.setup.data.vocabulary.words[word]);
  }
}
