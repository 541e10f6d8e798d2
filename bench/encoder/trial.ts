import awkward from "../../src/analyses/contexts/encoder/awkward-passages.json";
import { Encoder } from "../../src/analyses/contexts/encoder/encoder";
import { encoderJobs } from "../../src/analyses/contexts/encoder/jobs";
import { range } from "../../src/numeric/indices";
import type { EncoderFiles } from "../../src/ports/encoder-files";
import { inlinePool } from "../../src/ports/pool";

/** With a number, the use and the two marks at the ends, 40 tokens of the English model. */
const SIDE =
  "the people of this country have long been told that a new government would bring them peace and";
const PASSAGES = 160;
const WARM_UP = 40;

export interface Trial {
  /** Of the awkward passages. */
  points: number[];
  passagesPerSecond: number;
}

/** On the calling thread. `clock` gives its processor time in seconds. */
export async function trial(files: EncoderFiles, clock: () => Promise<number>): Promise<Trial> {
  const encoder = await Encoder.open(files, inlinePool(encoderJobs));
  const { values } = await encoder.read(awkward);
  const passages = range(0, WARM_UP + PASSAGES).map((n) => ({
    before: `${n} ${SIDE} `,
    match: "work",
    after: ` ${SIDE}`,
  }));
  await encoder.read(passages.slice(0, WARM_UP));
  const start = await clock();
  await encoder.read(passages.slice(WARM_UP));
  return {
    points: [...values],
    passagesPerSecond: PASSAGES / ((await clock()) - start),
  };
}
