// The services' types, constants and wording for a word's page.
export { type Quotation } from "../../corpus/text/text";
export { COLLOCATE_WINDOW, type Position, POSITIONS } from "../../analyses/word/collocates";
export { type Order, ORDERS } from "../../analyses/word/concordance";
export type { Evidence } from "../../analyses/word/evidence";
export { type Landmark, reliability } from "../../analyses/word/landmarks";
export type { Movement } from "../../analyses/word/movement";
export {
  type ListedNeighbour,
  type NeighbourRow,
  TABLE_NEIGHBOURS,
} from "../../analyses/word/neighbour-table";
export type { Overview } from "../../analyses/word/overview";
export { endsOf, FEW_USES, restsOnFew, type SimilarityPoint } from "../../analyses/word/track";
export type { Path, PlacedLandmark, Stop, Trajectory } from "../../analyses/word/trajectory";
export type { Passage } from "../../corpus/text/passages";
export type { Point } from "../../numeric/plane";
export type { Remark } from "../../analyses/word/remarks";
export type { FoundPhrase } from "../../corpus/text/phrases";
export { conceptNamed } from "../../corpus/text/query";
export { describeScope, isWhole, type Scope, scopeSchema } from "../../corpus/text/scope";
export type { Lookup } from "../services/look-up";
export type { Source, WordFilters } from "../services/source";
export type { UseQuery } from "../services/text";
