import { align } from "./align";
import { compass } from "./compass";
import { dynamic } from "./dynamic";
import { independent } from "./independent";
import type { Method } from "./method";
import { ppmi } from "./ppmi";
import { stable } from "./stable";
import { update } from "./update";

/** By the name that `--method` takes and studies store, in the order that they are offered. */
export const METHODS = { stable, compass, align, update, independent, dynamic, ppmi };

export type MethodName = keyof typeof METHODS;
export const METHOD_NAMES = Object.keys(METHODS) as MethodName[];
export const DEFAULT_METHOD: MethodName = "stable";

export function methodOf({ method }: { method: MethodName }): Method {
  return METHODS[method];
}

/** Whether another seed would give other vectors. */
export function isSeeded(settings: { method: MethodName }): boolean {
  return methodOf(settings).settings.includes("seed");
}
