// The services' types, constants and wording for semantic axes.
export type { Poles } from "../../analyses/axes/axis";
export type { PeriodMean } from "../../analyses/axes/course";
export {
  agrees,
  BAND_MEANS,
  courseSheet,
  describePoles,
  describeProgression,
  describeEmotionDrift,
  type Dropped,
  droppedSheet,
  type Followed,
  mapSheet,
} from "../../analyses/axes/wording";
