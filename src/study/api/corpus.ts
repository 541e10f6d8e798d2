// The services' types, constants and wording for the texts and their periods.
export type { FileChoices, Merge, ReadingChoices } from "../../corpus/choices";
export type { ListedDocument, Omission } from "../../corpus/document-list";
export type { Copy } from "../../corpus/duplicates/copies";
export type { FilteredOut } from "../../corpus/filters";
export { type Facet, type Overview, THIN_TOKENS } from "../../corpus/overview";
export { type Division, NO_VALUE, type Period, spoken } from "../../corpus/periods";
export type { Correction } from "../../corpus/read/amend";
export type { StoredWords } from "../../corpus/read/as-read";
export { formatDate, parseDate, parseYear } from "../../corpus/read/dates/written-date";
export type { InputFile } from "../../corpus/read/input-file";
export {
  type FileReport,
  needsAttention,
  omissionsOf,
  type ReadingReport,
} from "../../corpus/read/report";
export { nameOf } from "../../corpus/read/sources/paths";
export type { PeriodMisreadings } from "../../corpus/text/misreadings";
export type { Respelling } from "../../corpus/text/spelling-changes";
export { spanLabel, yearLabel } from "../../corpus/years";
