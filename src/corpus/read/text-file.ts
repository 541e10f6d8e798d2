import { InputError } from "../../ports/input-error";
import { memoryStore } from "../../ports/memory-store";
import type { Store } from "../../ports/store";
import { megabytes } from "../limits";
import { sourceText } from "../words/characters";
import type { InputFile } from "./input-file";
import { checkEncoding } from "./sources/decode";
import { BatchReader } from "./sources/read-batch";
import { textsOf } from "./text-table";

const LONGEST_TEXT = 16 << 20;

export function checkTextSize(size: number): void {
  if (size > LONGEST_TEXT)
    throw new InputError(
      `A text to date may hold ${megabytes(LONGEST_TEXT)} at most. A few thousand of its words will do as well.`,
    );
}

/** The text of a file in any format that a corpus may have. Nothing of it is stored. */
export async function readTextFile(file: InputFile, encoding?: string): Promise<string> {
  const memory = memoryStore();
  let held = 0;
  const store: Store = {
    ...memory,
    async put(key, bytes) {
      if (!key.includes("/original/")) checkTextSize((held += bytes.length));
      await memory.put(key, bytes);
    },
  };
  const choices = { encoding: encoding && checkEncoding(encoding) };
  const files = [{ path: file.path, size: file.data.size, origin: { file }, choices }];
  const parts = await new BatchReader(store).read({
    id: "text",
    number: 0,
    files,
    describable: [],
  });
  const pieces: string[] = [];
  for (const { path, problem, texts } of parts) {
    if (problem) throw new InputError(`${path}: ${problem.message}`);
    for (const { block, from, to } of [...textsOf(texts)].flatMap((text) => text.pieces))
      pieces.push(sourceText(await store.get(block), from, to));
  }
  return pieces.join("\n\n");
}
