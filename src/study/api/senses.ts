// The services' types, constants and wording for senses.
export { type BlindSample, blindRows, parseBlindSample } from "../../analyses/senses/blind-sample";
export {
  type Edit,
  type Inventory,
  MOST_SENSES,
  nameOf,
  partsOfSense,
  SENSE_METHODS,
  UNCLEAR,
} from "../../analyses/senses/inventory";
export { type Coding, MORE_CODES } from "../../analyses/senses/portrait";
export { readText } from "../../corpus/read/sources/decode";
export type { Prompt, SenseQuestion, SensesView } from "../services/sense";
