import type { InputFile } from "../corpus/read/input-file";
import type { Lane } from "../ports/pool";
import type { OnProgress, Task } from "../ports/task";
import type { Manifest } from "./manifest";
import type { Services } from "./services";

/** The services as the page sees them: they run in a worker, so every call is asynchronous. */
export type RemoteServices = { [Name in Exclude<keyof Services, "study">]: Lane<Services[Name]> };

export interface StudySummary {
  id: string;
  name: string;
  bytes: number;
  /** When it was last changed, in milliseconds since 1970. */
  changed: number;
  hasTexts: boolean;
  /** The labels of the newest model's periods. */
  periods: string[];
  models: number;
  unfinished: boolean;
}

export type Connection =
  | { state: "opening" }
  | { state: "failed"; error: unknown }
  | {
      state: "open";
      services: RemoteServices;
      manifest: Manifest;
      /** Present while another tab has the study, and this one may only read it. */
      takeOver?: () => void;
    };

export interface EncoderSummary {
  name: string;
  ready: boolean;
  bytes: number;
  /** How many of them this browser has. */
  held: number;
  /** Absent for a user's own. */
  hub?: { host: string; repository: string; files: { name: string; url: string }[] };
}

/** The encoders that this browser keeps for all its studies, and ours that it could get. */
export interface EncoderLibrary {
  list(): Promise<EncoderSummary[]>;
  /** Goes on from where it last stopped. */
  download(name: string, task: Task): Promise<void>;
  /** Takes the hub's files for one of ours from the user instead. */
  supply(name: string, files: InputFile[], task: Task): Promise<void>;
  /** Takes a user's own folder, and gives the encoder's name. */
  add(files: InputFile[], task: Task): Promise<string>;
  remove(name: string): Promise<void>;
}

/** The studies that this browser keeps. */
export interface Library {
  list(): Promise<StudySummary[]>;
  /** This and the next two give the study's id. `unread` files are about to be added. */
  create(name: string, unread?: number): Promise<string>;
  importFile(file: InputFile, onProgress: OnProgress): Promise<string>;
  /** Fetches a file from beside the app, unless this browser already has that very file. */
  importLink(path: string, onProgress: OnProgress): Promise<string>;
  rename(id: string, name: string): Promise<void>;
  remove(id: string): Promise<void>;
  /** Keeps the study open, and reports every change, until the returned function is called. */
  open(id: string, report: (connection: Connection) => void): () => void;
  encoders(): Promise<EncoderLibrary>;
  /** Asks the browser never to evict the studies, and tells whether it agreed. */
  persist(): Promise<boolean>;
}
