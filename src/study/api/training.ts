// The services' types, constants and wording for training.
export { type Preset, PRESETS } from "../../training/defaults";
export type { Iteration } from "../../training/iteration";
export type { Picture, Stop } from "../../training/live/picture";
export {
  DEFAULT_METHOD,
  isSeeded,
  METHOD_NAMES,
  type MethodName,
  methodOf,
  METHODS,
} from "../../training/methods";
export type { Method } from "../../training/methods/method";
export { type NumericSetting, type Settings, settingsSchema } from "../../training/settings";
