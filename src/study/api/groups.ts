// The services' types, constants and wording for groups of documents.
export { MOST_GROUPS } from "../../analyses/groups/pair";
export { FEWEST_UNITS } from "../../analyses/groups/gap";
export { type Member, MOST_MEMBERS } from "../../analyses/groups/pair";
export {
  perMillion,
  type SplitRow,
  SPLITS,
  splitSheet,
  type SplitView,
} from "../../analyses/groups/split";
export { gapSheet, memberSheet } from "../../analyses/groups/wording";
export { describeOrigin, type Origin, type OwnFacet } from "../../corpus/own-facets";
export { inGroup } from "../../corpus/text/scope";
export { spokenP } from "../../numeric/statistics/significance";
