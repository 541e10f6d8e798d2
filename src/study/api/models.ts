// The services' types, constants and wording for models' files and comparisons.
export type { ComparedPeriods, ComparedSide } from "../../analyses/comparison/agreement";
export { LEAST_DOCUMENTS, STRETCH_WORDS } from "../../analyses/comparison/resampling";
export { type PeriodSurvival, RESAMPLES, type Survivor } from "../../analyses/comparison/survival";
export { EXTENSIONS, type VectorFormat } from "../../model/files/write-word2vec";
