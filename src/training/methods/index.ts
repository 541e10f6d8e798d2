import { align } from "./align";
import { compass } from "./compass";
import { independent } from "./independent";
import type { Method } from "./method";
import { stable } from "./stable";
import { update } from "./update";

/** By the name that `--method` takes and studies store, in the order that they are offered. */
export const METHODS = { stable, compass, align, update, independent };

export type MethodName = keyof typeof METHODS;
export const METHOD_NAMES = Object.keys(METHODS) as MethodName[];
export const DEFAULT_METHOD: MethodName = "stable";

export function methodOf({ method }: { method: MethodName }): Method {
  return METHODS[method];
}
