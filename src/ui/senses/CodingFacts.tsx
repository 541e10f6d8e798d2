import type { ReactNode } from "react";
import { type Coding, MORE_CODES } from "../../study/api/senses";
import { formatCount, formatPercent, plural } from "../kit/format";

/** What the user's coding has achieved, and what more would. */
export function CodingFacts({ coding }: { coding: Coding }): ReactNode {
  const { taught, random, unclear, stale, elsewhere, accuracy, narrowing } = coding;
  if (taught + random + unclear + stale === 0) return null;
  const sentences = [
    taught === 0
      ? `You have coded ${plural(random, "use")} of the random sample.`
      : `You have coded ${plural(taught, "use")} to teach it, and ${formatCount(random)} of the random sample.`,
    unclear > 0 && `${formatCount(unclear)} ${unclear === 1 ? "is" : "are"} unclear.`,
    accuracy &&
      `It is right on ${formatPercent(accuracy.share)} (${formatPercent(accuracy.low)}–${formatPercent(accuracy.high)}) of your ${accuracy.codes} ${accuracy.random ? "random codes" : "codes, many of them hard cases"}, each judged without its own code.`,
    narrowing !== undefined &&
      narrowing >= 0.005 &&
      `Another ${MORE_CODES} random codes would narrow the bands by about ${formatPercent(narrowing)}.`,
    stale > 0 &&
      `${plural(stale, "code")} of a sense that was split or removed will be asked again.`,
    elsewhere > 0 &&
      `${plural(elsewhere, "code")} of passages that this model's texts lack ${elsewhere === 1 ? "is" : "are"} kept.`,
  ];
  return <p className="muted coding-facts">{sentences.filter(Boolean).join(" ")}</p>;
}
