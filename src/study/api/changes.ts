// The services' types, constants and wording for the list of changes.
export {
  type Comparison,
  FALSE_DISCOVERY_RATE,
  LEAST_DOCUMENTS,
  OVER_TIME,
} from "../../analyses/change/comparison";
export {
  type ChangeFilter,
  filterRows,
  ORDERS,
  type Order,
  parseWordList,
  untested,
} from "../../analyses/change/filter";
export type { Grouping } from "../../analyses/change/groupings";
export { type Kind, KINDS } from "../../analyses/change/kinds";
export type { ChangeList, ChangeRow, ListedCell } from "../../analyses/change/listing";
export { comparisonName, type Mark, markFinder, type MarkOf } from "../../analyses/change/marks";
export { type Note, NOTES } from "../../analyses/change/notes";
export { hasChanged } from "../../analyses/change/score";
export { ROWS_WITH_NEIGHBOURS, sheetOf } from "../../analyses/change/sheet";
export { ELLIPSIS } from "../../analyses/change/table";
export {
  cautionsOn,
  closeRemark,
  EARLIER_RESULTS,
  evidenceOf,
  formatP,
  formatShares,
  isAboveUsual,
  NOTHING_CHANGED,
  nothingTested,
  phrasesOf,
  remarksOn,
  TESTED_MEANS,
  unknownDocuments,
} from "../../analyses/change/wording";
export { type CloseReading, isSettled, withReading } from "../../analyses/change/close-listing";
export {
  FIRM,
  ROBUSTNESS_METHOD,
  type RobustnessRow,
  robustnessSheet,
} from "../../analyses/change/robustness";
