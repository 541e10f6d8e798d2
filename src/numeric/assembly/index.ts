export { cosines } from "./cosines";
export { addDense } from "./dense";
export { hollowSums } from "./hollow";
export { addSparse, packPanel, packRows } from "./sparse";

export const heapBase: usize = __heap_base;
