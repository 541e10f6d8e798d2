import { spoken } from "../../corpus/periods";
import type { Aside } from "./asides";
import { type Comparison, LEAST_DOCUMENTS, LEAST_USES } from "./comparison";
import type { ChangeRow, ListedTiming } from "./listing";

export interface Verdict {
  finding: ChangeRow["finding"] | "untested";
  headline: string;
  detail: string;
  cautions: string[];
}

export const ASIDE_LABELS: Record<Aside, string> = {
  stop: "stop word",
  common: "common word",
  name: "name",
  noise: "likely noise",
  narrow: "few documents",
};

const ASIDE_CAUTIONS: Record<Aside, string> = {
  stop: "It is a function word, so this is more likely a matter of style than of meaning.",
  common: "It is one of the commonest words here, so this may be a matter of topic or style.",
  name: "It mostly has a capital, so it may be a name that came to stand for something else.",
  noise: "It may be a misprint, a scanning error or a piece of another word.",
  narrow: "One side of the comparison rests on fewer than ten documents.",
};

export function unknownDocuments({ kind }: Comparison): string {
  const sides = kind === "groups" ? "groups" : "periods";
  return `These files do not show where one document ends and the next begins. The test can say only that the ${sides} differ: a few authors could be the cause.`;
}

/** Small values come from a fitted tail, so their digits would be false precision. */
export function formatP(p: number): string {
  return p < 1e-4 ? "<0.0001" : String(Number(p.toPrecision(2)));
}

function pace({ shape, still, onset, arrival }: ListedTiming): string {
  if (shape === "gradual")
    return ` It came gradually, from ${spoken(onset)} to ${spoken(arrival)}.`;
  return shape ? ` It came in one step, between ${spoken(still)} and ${spoken(onset)}.` : "";
}

export function verdictOn(
  row: ChangeRow | undefined,
  { tested, documentsKnown }: { tested: number; documentsKnown: boolean },
  comparison: Comparison,
): Verdict {
  const grouped = comparison.kind === "groups";
  if (!row) {
    const where = grouped ? "in each group" : "both before and after some date";
    const detail = `The test needs ${LEAST_USES} uses in ${LEAST_DOCUMENTS} documents ${where}.`;
    return { finding: "untested", headline: "Too few uses to tell", detail, cautions: [] };
  }
  const { finding, timing } = row;
  const count = tested.toLocaleString("en");
  if (finding === "none") {
    const headline = grouped ? "No evidence of a difference" : "No evidence of change";
    const detail = `Among ${count} words tested, chance alone could give a difference like this one. A real one smaller than about ${row.atMost.toFixed(2)} may have gone unseen.`;
    return { finding, headline, detail, cautions: [] };
  }
  const changes = timing && documentsKnown;
  const from = timing?.shape ? `, from ${spoken(timing.onset)}` : "";
  const sides = grouped ? "groups" : "periods";
  const doubted = row.asides.length > 0;
  const large = changes
    ? `${doubted ? "A large shift in use" : "Among the largest changes"}${from}`
    : `Among the largest differences between ${sides}${from}`;
  const ordinary = changes
    ? "An ordinary amount of drift"
    : `An ordinary difference between ${sides}`;
  const standing =
    finding === "large"
      ? `and its size is in the top tenth of the ${count} words tested${doubted ? ", though the list marks it down" : ""}.`
      : `but not by enough to stand out among the ${count} words tested.`;
  return {
    finding,
    headline: finding === "large" ? large : ordinary,
    detail: `Its contexts differ by more than chance, ${standing}${timing ? pace(timing) : ""}`,
    cautions: [
      ...(documentsKnown ? [] : [unknownDocuments(comparison)]),
      ...row.asides.map((aside) => ASIDE_CAUTIONS[aside]),
    ],
  };
}
