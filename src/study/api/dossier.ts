// The services' types and constants for pins and the dossier.
export type { Repeat } from "../dossier/command";
export type { Pin, PinContent } from "../dossier/pin";
export { PINNED_ROWS, tableOf } from "../dossier/table";
export type { DossierFormat } from "../services/dossier";
