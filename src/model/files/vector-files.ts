import type { DocumentDate } from "../../corpus/corpus";
import { datesFromNames } from "../../corpus/read/dates/name-dates";
import { formatDate } from "../../corpus/read/dates/written-date";
import { type Chunks, chunksOf, type Seekable, seekable } from "../../corpus/read/sources/chunks";
import { gunzip } from "../../corpus/read/sources/gzip";
import { extensionOf, isLitter, nameOf, withoutExtension } from "../../corpus/read/sources/paths";
import { zipEntries } from "../../corpus/read/sources/zip";
import { InputError } from "../../ports/input-error";
import { withReader } from "./byte-reader";
import { foreignFormat, SIGNATURE_BYTES } from "./foreign-formats";
import { isWord2vec } from "./read-word2vec";

export interface VectorInput {
  path: string;
  data: Blob | Seekable;
}

interface OpenFile {
  path: string;
  open(): Chunks;
}

/** The file that holds one period's vectors. */
export interface PeriodFile extends OpenFile {
  label: string;
  from: number;
  to: number;
  /** Of a HistWords matrix. */
  vocabulary?: OpenFile;
}

/** Puts the file's name before what `work` finds wrong with it. */
export async function blaming<T>(path: string, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${path}: ${error.message}`) : error;
  }
}

async function unpack(inputs: VectorInput[]): Promise<OpenFile[]> {
  const files: OpenFile[] = [];
  for (const { path, data } of inputs.filter((input) => !isLitter(input.path))) {
    const bytes = data instanceof Blob ? seekable(data) : data;
    if (extensionOf(path) !== "zip") files.push({ path, open: () => chunksOf(bytes) });
    else
      for (const entry of await blaming(path, () => zipEntries(bytes)))
        files.push({ path: `${path}/${entry.path}`, open: entry.open });
  }
  return files.map(({ path, open }) => ({
    path,
    open: /\.gz$/i.test(path) ? () => gunzip(open) : open,
  }));
}

/** A file's format, as far as its first bytes tell. */
function sniff({ path, open }: OpenFile): Promise<{ word2vec: boolean; refusal?: string }> {
  return blaming(path, () =>
    withReader(open(), async (reader) => {
      const refusal = foreignFormat(await reader.peek(SIGNATURE_BYTES), nameOf(path));
      return { refusal, word2vec: !refusal && (await isWord2vec(reader)) };
    }),
  );
}

/** `1850-w.npy` goes with `1850-vocab.pkl`. */
function vocabularyOf({ path }: OpenFile, files: OpenFile[]): OpenFile | undefined {
  const stem = withoutExtension(path);
  const name = `${stem.replace(/-w$/, "")}-vocab`;
  const found = files.find((file) => withoutExtension(file.path) === name);
  if (!found && stem.endsWith("-w"))
    throw new InputError(`${path}: Its words are missing. Give ${nameOf(name)}.pkl with it.`);
  return found;
}

function inOrder(
  found: (OpenFile & { date: DocumentDate; vocabulary?: OpenFile })[],
): PeriodFile[] {
  // HistWords names a decade by its first year.
  const decades = found.every(
    ({ vocabulary, date }) => vocabulary && date.from === date.to && date.from % 10 === 0,
  );
  const periods = found
    .map(({ date, ...file }) => {
      const years = { from: date.from, to: decades ? date.from + 9 : date.to };
      return { ...file, ...years, label: formatDate(years) };
    })
    .sort((a, b) => a.from - b.from);
  periods.slice(1).forEach(({ path, from }, index) => {
    if (from <= periods[index].to)
      throw new InputError(
        `${periods[index].path} and ${path} both cover ${from}. Give one file for each period.`,
      );
  });
  return periods;
}

/** Finds each period's file among those given, zipped or not. A period is never lost unremarked. */
export async function findPeriodFiles(
  inputs: VectorInput[],
): Promise<{ periods: PeriodFile[]; ignored: string[] }> {
  const files = await unpack(inputs);
  const formats = [];
  for (const file of files) formats.push(await sniff(file));
  const dates = datesFromNames(files, "ask");
  const readable = new Set(
    formats.flatMap(({ word2vec }, index) => (word2vec ? withoutExtension(files[index].path) : [])),
  );

  const found = [];
  for (const [index, file] of files.entries()) {
    const { word2vec, refusal } = formats[index];
    const dated = dates[index];
    const extension = extensionOf(file.path) || "txt";
    const vocabulary = extension === "npy" ? vocabularyOf(file, files) : undefined;
    const fault = (message: string): InputError => new InputError(`${file.path}: ${message}`);
    if (word2vec || vocabulary) {
      if (!dated.date)
        throw fault(
          `Its name does not tell its period. Name it as in 1850s.${extension} or 1840-1859.${extension}.`,
        );
      found.push({ ...file, date: dated.date, vocabulary });
      continue;
    }
    // A model may lie beside the file that it was converted to.
    if (readable.has(withoutExtension(file.path))) continue;
    if (refusal) throw fault(refusal);
    if (dated.date && dated.source === "its name" && !["pkl", "npy"].includes(extension))
      throw fault(
        "It holds no word vectors in word2vec, GloVe or HistWords format. Texts are not imported: train a model on them.",
      );
  }
  if (found.length === 0)
    throw new InputError("None of the files holds vectors in word2vec, GloVe or HistWords format.");
  const used = new Set(found.flatMap(({ path, vocabulary }) => [path, vocabulary?.path]));
  const ignored = files.map(({ path }) => path).filter((path) => !used.has(path));
  return { periods: inOrder(found), ignored };
}
