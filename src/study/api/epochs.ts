// The services' types, constants and wording for the epochs.
export { type YearSpan } from "../../corpus/years";
export { spanLabel } from "../../corpus/years";
export { midYear } from "../../corpus/years";
export { isWithin } from "../../corpus/years";
export { FEWEST_TERMS } from "../../analyses/epochs/boundaries/abruptness";
export { EVIDENCE_DATES } from "../../analyses/epochs/boundaries/evidence";
export { PAPER_YEARS } from "../../analyses/epochs/boundaries/paper";
export type { EpochChoices } from "../../analyses/epochs/choices";
export type { Blueprint } from "../../analyses/epochs/emotions/blueprints";
export { type Accuracy, FOLDS } from "../../analyses/epochs/emotions/characterisation";
export { CATEGORIES } from "../../analyses/epochs/emotions/lexicon";
export type { Portrait } from "../../analyses/epochs/emotions/portrait";
export type { Observation } from "../../analyses/epochs/series";
export type { Shift } from "../../analyses/epochs/shifts";
export type { SpanTests } from "../../analyses/epochs/span-tests";
export {
  blueprintRows,
  type BoundaryFigures,
  boundaryFigures,
  evidenceRows,
} from "../../analyses/epochs/tables";
export type { TestLine } from "../../analyses/epochs/test-report";
export type { Boundary, BoundaryKind, Epoch, Timeline } from "../../analyses/epochs/timeline";
export { isPositive } from "../../numeric/statistics/significance";
