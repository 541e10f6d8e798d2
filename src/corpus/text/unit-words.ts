import { BREAK } from "../corpus";
import type { ChunkReader } from "./chunks";
import { END, type Part, SEGMENT, START, UNIT } from "./partition";
import { eachPart } from "./scan";

/** Several times faster than a typed array's own `filter`. */
function withoutBreaks(ids: Uint32Array): Uint32Array {
  const words = new Uint32Array(ids.length);
  let length = 0;
  for (let at = 0; at < ids.length; at++) if (ids[at] !== BREAK) words[length++] = ids[at];
  return words.subarray(0, length);
}

/** In a worker: each unit's words without their breaks, piece by piece, and then that it has ended. */
export async function eachUnit(
  chunks: ChunkReader,
  parts: Part[],
  visit: { words(words: Uint32Array, unit: number): void; end(unit: number): void },
): Promise<void> {
  let open = -1;
  await eachPart(chunks, parts, false, ({ segments }, tokens) => {
    for (let segment = 0; segment < segments.length; segment += SEGMENT) {
      if (open >= 0 && open !== segments[segment + UNIT]) visit.end(open);
      open = segments[segment + UNIT];
      const ids = tokens.subarray(segments[segment + START], segments[segment + END]);
      visit.words(ids.includes(BREAK) ? withoutBreaks(ids) : ids, open);
    }
  });
  if (open >= 0) visit.end(open);
}
