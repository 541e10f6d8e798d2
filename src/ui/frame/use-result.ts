import type { Task } from "../../study/api/calls";
import type { RemoteServices } from "../../study/library";
import { useServices } from "./study-context";
import { type Action, type Result, useLoad, useTask } from "./use-load";

/** Asks the open study a question, and again whenever `key` changes. Without `ask` it stays idle. */
export function useResult<T>(
  key: unknown[],
  ask: ((services: RemoteServices, task: Task) => Promise<T>) | undefined,
): Result<T> {
  const services = useServices();
  return useLoad(key, ask && ((task) => ask(services, task)));
}

/** Work on the open study that the user starts. */
export function useAction<Args extends unknown[], T>(
  work: (services: RemoteServices, task: Task, ...args: Args) => Promise<T>,
): Action<Args, T> {
  const services = useServices();
  return useTask((task, ...args: Args) => work(services, task, ...args));
}
