// The services' types, constants and wording for training.
export { type Preset, PRESETS } from "../../training/defaults";
export { type Iteration, type Stage, STAGES } from "../../training/report";
export {
  hasPooledStart,
  type Method,
  METHODS,
  type Settings,
  settingsSchema,
} from "../../training/settings";
