import { type DatedTexts, testCorpus } from "../../corpus/test-corpus";
import { ChunkReader } from "../../corpus/text/chunks";
import { TEXT_JOBS, withChunks } from "../../corpus/text/jobs";
import { Text } from "../../corpus/text/text";
import { type Random, seededRandom } from "../../numeric/random";
import { inlinePool } from "../../ports/pool";
import { DATING_JOBS, DATING_SCANS, type DatingJobs } from "./jobs";

/** A made-up word for each number. */
export function coin(prefix: string, number: number): string {
  return prefix + [...String(number)].map((digit) => "bcdfghjklm"[Number(digit)]).join("a");
}

/** A share `dated` of the words are in fashion only for some years around `year`. */
export function wordsOfYear(year: number, length: number, random: Random, dated = 0.2): string[] {
  return Array.from({ length }, () =>
    random() < dated
      ? coin("mode", year + Math.round(20 * (random() - random())))
      : coin("plain", Math.floor(300 * random() ** 2)),
  );
}

/** Texts of 200 words, from every second year of 1900 to 1938. */
export function driftingTexts(perYear: number, dated?: number): DatedTexts {
  const random = seededRandom(perYear);
  return Array.from({ length: 20 * perYear }, (_, index) => {
    const year = 1900 + 2 * Math.floor(index / perYear);
    return [year, wordsOfYear(year, 200, random, dated).join(" ")];
  });
}

export async function datedText(dated: DatedTexts, years = 10): Promise<Text<DatingJobs>> {
  const { store, corpus } = await testCorpus(dated);
  const scans = withChunks(new ChunkReader(store), { ...TEXT_JOBS, ...DATING_SCANS });
  return new Text(
    inlinePool(() => ({ ...scans, ...DATING_JOBS })),
    store,
    corpus,
    { years },
  );
}
