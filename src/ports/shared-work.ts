import { LRUCache } from "lru-cache";
import type { Task } from "./task";

/** One view gives way to the next before that one asks, and often for the same thing. */
const GRACE_MS = 1000;

interface Work {
  result: Promise<unknown>;
  askers: Set<Task>;
  stop: AbortController;
  settled: boolean;
}

/** Recent results by key. All who ask share one run, which stops once all of them have cancelled. */
export class SharedWork {
  private readonly works: LRUCache<string, Work>;

  constructor(kept: number) {
    this.works = new LRUCache({ max: kept });
  }

  /** Whether it is done or under way. */
  has(key: string): boolean {
    return this.works.has(key);
  }

  /** Those who are waiting still get their answers. */
  clear(): void {
    this.works.clear();
  }

  get<T>(key: string, run: (task: Task) => Promise<T>, task: Task = {}): Promise<T> {
    const { signal } = task;
    if (signal?.aborted) return Promise.reject(signal.reason);
    const work = this.works.get(key) ?? this.start(key, run);
    const asker = { ...task };
    work.askers.add(asker);

    return new Promise<T>((resolve, reject) => {
      const leave = (): void => {
        work.askers.delete(asker);
        reject(signal!.reason);
        setTimeout(() => {
          if (work.settled || work.askers.size > 0) return;
          this.forget(key, work);
          work.stop.abort();
        }, GRACE_MS);
      };
      signal?.addEventListener("abort", leave);
      (work.result as Promise<T>).then(resolve, reject).finally(() => {
        signal?.removeEventListener("abort", leave);
        work.askers.delete(asker);
      });
    });
  }

  private start(key: string, run: (task: Task) => Promise<unknown>): Work {
    const [askers, stop] = [new Set<Task>(), new AbortController()];
    const result = Promise.resolve().then(() =>
      run({
        signal: stop.signal,
        onProgress: (progress) => askers.forEach(({ onProgress }) => onProgress?.(progress)),
      }),
    );
    const work = { result, askers, stop, settled: false };
    result.then(
      () => (work.settled = true),
      () => this.forget(key, work),
    );
    this.works.set(key, work);
    return work;
  }

  private forget(key: string, work: Work): void {
    if (this.works.peek(key) === work) this.works.delete(key);
  }
}
