import { InputError } from "../../../ports/input-error";
import { newId } from "../../../ports/keys";
import { mapOnPool, type Pool } from "../../../ports/pool";
import type { OnProgress } from "../../../ports/task";
import type { CorpusJobs } from "../../jobs";
import { LIMITS } from "../../limits";
import { byPath, type SourceFile } from "../catalogue";
import type { DiskFile, InputFile } from "../input-file";
import { extensionOf, isLitter, isSidecar } from "./paths";
import type { FileToRead } from "./read-batch";

// Batches follow from the files alone, so the blocks do not depend on the number of workers.
const BATCH_BYTES = 2 << 20;
const BATCH_FILES = 250;
const TABLES = ["csv", "tsv", "tab", "xlsx", "xlsm", "json", "jsonl", "ndjson"];

/** The files to read, by path, with each zip replaced by its entries so that workers can share it. */
export async function listFiles(
  pool: Pool<CorpusJobs>,
  inputs: (InputFile | DiskFile)[],
  encoding?: string,
): Promise<FileToRead[]> {
  const wanted = inputs.filter(({ path }) => !isLitter(path));
  const lists = await mapOnPool(pool, wanted, async (lane, file): Promise<FileToRead[]> => {
    const id = extensionOf(file.path) === "zip" ? newId() : "";
    const entries = id ? await lane.listZip({ zip: file, id, encoding }) : [];
    const size = "data" in file ? file.data.size : file.size;
    if (entries.length === 0) return [{ path: file.path, size, origin: { file }, choices: {} }];
    return entries.map(({ path, size }, entry) => ({
      path: `${file.path}/${path}`,
      size,
      origin: { zip: file, id, encoding, entry },
      choices: {},
    }));
  });
  const files = lists.flat().sort(byPath);
  if (files.length > LIMITS.files)
    throw new InputError(
      `There are more than the limit of ${LIMITS.files.toLocaleString("en")} files.`,
    );
  return files;
}

function inBatches(files: FileToRead[]): { files: FileToRead[]; weight: number }[] {
  const batches: { files: FileToRead[]; weight: number }[] = [];
  for (const file of files) {
    const weight = file.size * (/\.gz$/i.test(file.path) ? 3 : 1) + 1;
    const last = batches.at(-1);
    if (last && last.weight + weight <= BATCH_BYTES && last.files.length < BATCH_FILES) {
      last.files.push(file);
      last.weight += weight;
    } else batches.push({ files: [file], weight });
  }
  // The largest go first, so that no worker is left with one at the end.
  return batches.sort((a, b) => b.weight - a.weight);
}

/** Stores the files' texts, on all workers. `others` are the paths of the files already held. */
export async function readFiles(
  pool: Pool<CorpusJobs>,
  files: FileToRead[],
  others: string[],
  onProgress: OnProgress,
): Promise<SourceFile[]> {
  const mayDescribe = ({ path }: { path: string }): boolean =>
    [...TABLES, "zip"].includes(extensionOf(path));
  const describable = [...others, ...files.map(({ path }) => path)].filter(
    (path) => !mayDescribe({ path }) && !isSidecar(path),
  );
  const batches = inBatches(files);
  const total = batches.reduce((sum, { weight }) => sum + weight, 0);
  // Those that will count the words start now, even if one large file leaves them nothing to read.
  for (let worker = 0; worker < Math.min(pool.size, total / BATCH_BYTES); worker++)
    pool.lane(worker);
  const id = newId();
  let done = 0;
  onProgress({ task: "Reading files", done: 0 });
  const read = await mapOnPool(pool, batches, async (lane, batch, index) => {
    const result = await lane.readBatch({
      id,
      number: index,
      files: batch.files,
      describable: batch.files.some(mayDescribe) ? describable : [],
    });
    onProgress({ task: "Reading files", done: (done += batch.weight) / total });
    return result;
  });
  return read.flat().sort(byPath);
}
