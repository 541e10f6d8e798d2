export interface InputFile {
  /** With its folders, separated by slashes: either may hold the date. */
  path: string;
  data: Blob;
}

/** A file on disk, which the worker that reads it opens: Node cannot send it an open file. */
export interface DiskFile {
  path: string;
  location: string;
  size: number;
}

export type ReadDisk = (location: string, position: number, length: number) => Promise<Uint8Array>;
