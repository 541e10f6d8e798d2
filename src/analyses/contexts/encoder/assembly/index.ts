export { multiply, pack } from "./products";
export { add, attend, gelu, normalise } from "./layers";

export const heapBase: usize = __heap_base;
