export { countRow, indexBatch } from "./count";
export { totalOf, weighRow } from "./ppmi";

export const heapBase: usize = __heap_base;
