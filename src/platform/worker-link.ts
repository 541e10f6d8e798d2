import { type Endpoint, proxy, wrap } from "comlink";
import { InputError } from "../ports/input-error";
import type { Lane, Pool } from "../ports/pool";
import { WorkerError } from "../ports/worker-error";
import "./task-transfer";

export interface StartedWorker {
  endpoint: Endpoint;
  /** Told whether any call is waiting, so that an idle worker need not keep a program alive. */
  setBusy?(isBusy: boolean): void;
  stop(): Promise<unknown> | void;
}

export type StartWorker = (onDeath: (cause: string) => void) => StartedWorker;

export interface WorkerLink<Api> {
  remote: Api;
  readonly alive: boolean;
  close(reason?: Error): Promise<void>;
}

/** Comlink's `wrap`, but callbacks may be passed, and a dead worker's calls reject instead of hanging. */
export function linkWorker<Api>(
  start: StartWorker,
  onDeath?: (error: Error) => void,
): WorkerLink<Api> {
  const pending = new Set<(error: Error) => void>();
  let death: Error | undefined;

  const end = async (reason: Error): Promise<void> => {
    if (death) return;
    death = reason;
    for (const reject of pending) reject(death);
    worker.setBusy?.(true);
    await worker.stop();
  };
  const worker = start((cause) => {
    if (death) return;
    void end(new WorkerError(`A background worker stopped: ${cause}`));
    onDeath?.(death!);
  });

  worker.setBusy?.(false);

  const guard = (target: object): unknown =>
    new Proxy(() => undefined, {
      // Promises and React probe objects for `then` and symbols, which name no call.
      get: (_, name) =>
        name === "then" || typeof name === "symbol" ? undefined : guard(Reflect.get(target, name)),
      apply: (_, __, args) =>
        new Promise((resolve, reject) => {
          if (death) return reject(death);
          pending.add(reject);
          worker.setBusy?.(true);
          const sent = args.map((arg) => (typeof arg === "function" ? proxy(arg) : arg));
          (target as (...args: unknown[]) => Promise<unknown>)(...sent)
            .then(resolve, reject)
            .finally(() => {
              pending.delete(reject);
              if (!death) worker.setBusy?.(pending.size > 0);
            });
        }),
    });

  return {
    remote: guard(wrap(worker.endpoint)) as Api,
    get alive() {
      return !death;
    },
    close: (reason = new DOMException("The study was closed.", "AbortError")) => end(reason),
  };
}

export interface WorkerPool<Jobs> extends Pool<Jobs> {
  close(): Promise<void>;
}

/** One death ends every lane, so that no half-done job meets the next attempt. Asking again starts new ones. */
export function workerPool<Jobs>(size: number, start: StartWorker): WorkerPool<Jobs> {
  if (!Number.isInteger(size) || size < 1)
    throw new InputError("The number of threads must be a whole number of 1 or more.");
  const links = new Map<number, WorkerLink<Lane<Jobs>>>();
  let closed = false;
  const closeAll = (reason?: Error): Promise<unknown> =>
    Promise.all([...links.values()].map((link) => link.close(reason)));
  return {
    size,
    lane(index) {
      if (closed) throw new Error("The study was closed.");
      if (!links.get(index)?.alive) links.set(index, linkWorker(start, closeAll));
      return links.get(index)!.remote;
    },
    async close() {
      closed = true;
      await closeAll();
    },
  };
}
