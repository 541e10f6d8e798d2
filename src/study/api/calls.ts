// The services' types, constants and wording for any call.
export { type Cell, toExcelCsv } from "../../ports/csv";
export { InputError } from "../../ports/input-error";
export { type Progress, reporterOf, type Task } from "../../ports/task";
