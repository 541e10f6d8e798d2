import type { ReadDisk } from "../corpus/read/input-file";
import type { Task } from "../ports/task";
import type { CopyOptions } from "../study/archive/contents";
import type { Services } from "../study/services";

type Piece = string | Uint8Array;

/** What the entry point hands to each command. */
export interface Machine {
  /** Where the built app lies. */
  appFolder(): Promise<string>;
  readDisk: ReadDisk;
  /** Works on `file`, which changes only if it is saved, or on a new study. */
  withStudy<T>(
    options: {
      file?: string;
      skipTexts?: boolean;
      name?: string;
      unsaved?: boolean;
      threads?: number;
      /** A folder for a new study that outlasts a failure, and all that decides its result. */
      kept?: { folder: string; terms: string };
      /** Starts each worker, on any machine that sees that folder. */
      launcher?: string;
    },
    work: (services: Services) => Promise<T>,
  ): Promise<T>;
  saveStudy(
    services: Services,
    path: string,
    options?: CopyOptions & { force?: boolean; task?: Task },
  ): Promise<void>;
  /**
   * Refuses a path that is taken or cannot be written, and keeps other commands from replacing its
   * file. Call it before the long work, and before opening a study that is to be saved in place.
   */
  reserveOutput(path: string, force?: boolean): Promise<void>;
  /** Writes the whole file or nothing. */
  writeOutput(
    path: string,
    content: Piece | Iterable<Piece> | AsyncIterable<Piece>,
    force?: boolean,
  ): Promise<void>;
}
