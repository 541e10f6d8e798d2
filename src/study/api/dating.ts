// The services' types, constants and wording for dating.
export { type Accuracy, bandFor } from "../../analyses/dating/accuracy";
export { INTERVAL } from "../../analyses/dating/calendar";
export { CLASSIFIERS, type Dating, type Pull } from "../../analyses/dating/dating";
