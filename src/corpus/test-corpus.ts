import { memoryStore } from "../ports/memory-store";
import { inlinePool, type Pool } from "../ports/pool";
import type { Store } from "../ports/store";
import { buildCorpus } from "./build";
import { choicesSchema, DEFAULT_CHOICES, type ReadingChoices } from "./choices";
import type { Corpus } from "./corpus";
import { type CorpusJobs, corpusJobs } from "./jobs";
import { DECADES } from "./periods";
import { type AddedChoices, addFiles } from "./read/amend";
import { formatDate } from "./read/dates/written-date";
import type { InputFile } from "./read/input-file";
import type { ReadingReport } from "./read/report";
import { readTokens } from "./text/chunks";
import { Text } from "./text/text";

/** Texts, each with its date as a name would give it: 1853, "1850s" or "1853-04-02". */
export type DatedTexts = [date: number | string, text: string][];

/** One file a text, named so that the documents keep the texts' order. */
export function testFiles(texts: DatedTexts): InputFile[] {
  return texts.map(([date, text], index) => {
    const letters = [...String(index).padStart(6, "0")].map((digit) => "abcdefghij"[Number(digit)]);
    return { path: `${letters.join("")} ${date}.txt`, data: new Blob([text]) };
  });
}

interface TestReading {
  store: Store;
  pool: Pool<CorpusJobs>;
  corpus?: Corpus;
  report: ReadingReport;
}

type Choices = Partial<ReadingChoices> & AddedChoices;

async function read(inputs: InputFile[], choices: Choices, store: Store): Promise<TestReading> {
  const pool = inlinePool(() => corpusJobs(store));
  const workshop = { store, pool, onProgress: (): void => undefined };
  const reading = choicesSchema.parse({ ...DEFAULT_CHOICES, ...choices });
  const files = await addFiles(workshop, [], inputs, choices, reading);
  return { store, pool, ...(await buildCorpus(workshop, files, reading)) };
}

/** A corpus in memory, with a document for each text, identical ones too. */
export async function testCorpus(
  texts: DatedTexts,
  choices: Partial<ReadingChoices> = {},
  store: Store = memoryStore(),
): Promise<{ store: Store; pool: Pool<CorpusJobs>; corpus: Corpus; text: Text }> {
  const { pool, corpus } = await read(
    testFiles(texts),
    { keepDuplicates: true, ...choices },
    store,
  );
  if (!corpus) throw new Error("The texts hold no words.");
  return { store, pool, corpus, text: new Text(pool, store, corpus, DECADES) };
}

/** Contents by path. */
export type Contents = Record<string, string | Uint8Array>;

export function inputFiles(contents: Contents): InputFile[] {
  return Object.entries(contents).map(([path, content]) => ({
    path,
    data: new Blob([typeof content === "string" ? content : new Uint8Array(content)]),
  }));
}

/** Reads files. `texts` has each document as its date and its words, with "|" for a break. */
export async function testReading(
  contents: Contents,
  choices: Choices = {},
): Promise<TestReading & { texts: string[] }> {
  const reading = await read(inputFiles(contents), choices, memoryStore());
  const { documents = [], chunks = [], words = [] } = reading.corpus ?? {};
  const texts = documents.map(({ date }) => `${formatDate(date)}:`);
  for (const chunk of chunks) {
    const entries = await readTokens(reading.store, chunk.key);
    for (const span of chunk.spans)
      for (const entry of entries.subarray(span.start, span.end))
        texts[span.document] += ` ${words[entry] ?? "|"}`;
  }
  return { ...reading, texts };
}
