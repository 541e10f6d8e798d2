// Apart from the corpus's, whose schemas the first screen must not load.
export { yearLabel } from "../../corpus/years";
