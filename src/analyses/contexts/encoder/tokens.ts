import type { Tokenizer } from "@huggingface/tokenizers";
import type { Passage } from "../../../corpus/text/passages";
import type { Span } from "./network";

/** Bounds on a passage's cost, where words are very long or fall into many pieces. */
const MOST_TOKENS = { side: 40, use: 16 };
const MOST_CHARACTERS = 400;

export type Marked = Pick<Passage, "before" | "match" | "after">;

/**
 * The tokenizer gives no offsets, so the use is found by how far the whole passage's tokens agree
 * with those of its beginnings. A token that straddles an edge of the use belongs to it.
 */
export function tokensOf(tokenizer: Tokenizer, passage: Marked): Span & { ids: number[] } {
  const idsOf = (text: string): number[] =>
    tokenizer.encode(text.replace(/\s+/g, " ").trim(), { add_special_tokens: false }).ids;
  const before = passage.before.slice(-MOST_CHARACTERS);
  const through = before + passage.match.slice(0, MOST_CHARACTERS);
  const whole = idsOf(through + passage.after.slice(0, MOST_CHARACTERS));
  const agreeing = (ids: number[]): number => [...ids, -1].findIndex((id, at) => id !== whole[at]);
  const first = Math.max(0, Math.min(agreeing(idsOf(before)), whole.length - 1));
  const upTo = idsOf(through);
  const reached = Math.max(first + 1, Math.min(agreeing(upTo) + 1, upTo.length));
  const end = Math.min(reached, first + MOST_TOKENS.use);

  const from = Math.max(0, first - MOST_TOKENS.side);
  const [opening, closing] = tokenizer.encode("").ids;
  const ids = [opening, ...whole.slice(from, end + MOST_TOKENS.side), closing];
  return { ids, tokens: ids.length, first: 1 + first - from, end: 1 + end - from };
}
