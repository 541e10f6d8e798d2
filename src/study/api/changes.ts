// The services' types, constants and wording for the list of changes.
export { type Aside, ASIDES } from "../../analyses/change/asides";
export {
  type Comparison,
  FALSE_DISCOVERY_RATE,
  LEAST_DOCUMENTS,
  LEAST_USES,
  OVER_TIME,
} from "../../analyses/change/comparison";
export type { Grouping } from "../../analyses/change/groupings";
export type { ChangeList, ChangeRow, ListedCell } from "../../analyses/change/listing";
export {
  type ChangeFilter,
  filterRows,
  mostStable,
  parseWordList,
  untested,
} from "../../analyses/change/query";
export { ROWS_WITH_NEIGHBOURS, sheetOf } from "../../analyses/change/sheet";
export { ASIDE_LABELS, formatP, unknownDocuments } from "../../analyses/change/wording";
