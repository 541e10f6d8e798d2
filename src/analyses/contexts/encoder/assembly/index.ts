export { multiply, pack } from "./products";
export { add, attend, gelu, normalise } from "./layers";
