export { cosines } from "./cosines";
export { addDense } from "./dense";
export { addSparse, packPanel, packRows } from "./sparse";

export const heapBase: usize = __heap_base;
