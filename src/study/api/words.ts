// The services' types, constants and wording for a word's page.
export { type Quotation } from "../../corpus/text/text";
export { type Order, ORDERS } from "../../analyses/word/concordance";
export { COLLOCATE_WINDOW, type Position, POSITIONS } from "../../analyses/word/context";
export type { Evidence, UseQuery } from "../../analyses/word/divided-texts";
export { type Landmark, reliability } from "../../analyses/word/landmarks";
export { type Lookup, whyMissing } from "../../analyses/word/lookup";
export type { Movement } from "../../analyses/word/movement";
export {
  type ListedNeighbour,
  type NeighbourRow,
  TABLE_NEIGHBOURS,
} from "../../analyses/word/neighbour-table";
export type { Overview } from "../../analyses/word/overview";
export {
  endsOf,
  FEW_USES,
  restsOnFew,
  type SimilarityPoint,
  type Term,
} from "../../analyses/word/track";
export type { Path, PlacedLandmark, Stop, Trajectory } from "../../analyses/word/trajectory";
export type { Passage } from "../../corpus/text/passages";
export type { Point } from "../../numeric/plane";
