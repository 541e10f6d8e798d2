import { type Endpoint, proxy, wrap } from "comlink";
import type { Lane, Pool } from "../ports/pool";
import "./task-transfer";

export interface StartedWorker {
  endpoint: Endpoint;
  stop(): Promise<unknown> | void;
}

export type StartWorker = (onDeath: (cause: string) => void) => StartedWorker;

export interface WorkerLink<Api> {
  remote: Api;
  readonly alive: boolean;
  close(): Promise<void>;
}

/** Comlink's `wrap`, but callbacks may be passed, and a dead worker's calls reject instead of hanging. */
export function linkWorker<Api>(start: StartWorker): WorkerLink<Api> {
  const pending = new Set<(error: Error) => void>();
  let death: Error | undefined;

  const end = async (reason: Error): Promise<void> => {
    if (death) return;
    death = reason;
    for (const reject of pending) reject(death);
    await worker.stop();
  };
  const worker = start((cause) => void end(new Error(`A background worker stopped: ${cause}`)));

  const guard = (target: object): unknown =>
    new Proxy(() => undefined, {
      // Promises and React probe objects for `then` and symbols, which name no call.
      get: (_, name) =>
        name === "then" || typeof name === "symbol" ? undefined : guard(Reflect.get(target, name)),
      apply: (_, __, args) =>
        new Promise((resolve, reject) => {
          if (death) return reject(death);
          pending.add(reject);
          const sent = args.map((arg) => (typeof arg === "function" ? proxy(arg) : arg));
          (target as (...args: unknown[]) => Promise<unknown>)(...sent)
            .then(resolve, reject)
            .finally(() => pending.delete(reject));
        }),
    });

  return {
    remote: guard(wrap(worker.endpoint)) as Api,
    get alive() {
      return !death;
    },
    close: () => end(new DOMException("The study was closed.", "AbortError")),
  };
}

export interface WorkerPool<Jobs> extends Pool<Jobs> {
  close(): Promise<void>;
}

/** A lane whose worker has died stays dead; asking for it again starts a new one. */
export function workerPool<Jobs>(size: number, start: StartWorker): WorkerPool<Jobs> {
  const links = new Map<number, WorkerLink<Lane<Jobs>>>();
  let closed = false;
  return {
    size,
    lane(index) {
      if (closed) throw new Error("The study was closed.");
      if (!links.get(index)?.alive) links.set(index, linkWorker(start));
      return links.get(index)!.remote;
    },
    async close() {
      closed = true;
      await Promise.all([...links.values()].map((link) => link.close()));
    },
  };
}
