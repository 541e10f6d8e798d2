export { toFixed, toFloats } from "./fixed";
export { addChanges, applyChanges } from "./merge";
export { prepareSearch, quantise, rank, searchBlock } from "./neighbours";
export { prepareRows, rowLoss, rowMovement, rowPairs, trainRows } from "./rows";
export { skipGram } from "./skip-gram";

/** Where the kernels' own data ends, and the host's may begin. */
export const heapBase: usize = __heap_base;
