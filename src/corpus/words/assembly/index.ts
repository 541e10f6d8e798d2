export { encodeLayout } from "./layout";
export { forget, read, textStart } from "./read";
export { findMarks, hash, isClean } from "./survey";
