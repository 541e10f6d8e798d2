import type { Corpus } from "../../corpus/corpus";
import { type Item, uncounted } from "../../corpus/text/query";
import { queryWord, wordId } from "../../corpus/words/reading";

/** Why a query finds nothing, or less than the user may expect. */
export interface Remark {
  kind:
    "number" | "absent" | "left out" | "out of scope" | "rare" | "no texts" | "merged" | "joined";
  text: string;
  /** Queries to try instead, or as well. */
  see: string[];
}

/** What is known of the uses of a query, or of one of its alternatives. */
export interface Found {
  label: string;
  /** In every document; in those that the periods take; and in the scope. */
  anywhere: number;
  inPeriods: number;
  inScope: number;
}

const uses = (count: number): string =>
  `${count.toLocaleString("en")} ${count === 1 ? "use" : "uses"}`;

export function whyUnused(
  { label, anywhere, inPeriods, inScope }: Found,
  see: string[],
): Remark | undefined {
  if (inScope > 0) return;
  if (anywhere === 0)
    return { kind: "absent", text: `“${label}” does not occur in the texts.`, see };
  if (inPeriods === 0)
    return {
      kind: "left out",
      text: `“${label}” has ${uses(anywhere)}, but only in documents that are left out.`,
      see: [],
    };
  return {
    kind: "out of scope",
    text: `“${label}” has ${uses(inPeriods)}, but none in this part of the texts.`,
    see: [],
  };
}

export function tooRare(label: string, count: number, minCount: number, see: string[]): Remark {
  const text = `“${label}” has ${uses(count)}, and in every period it is under the minimum of ${minCount} that it needs to have neighbours.`;
  return { kind: "rare", text, see };
}

export function aNumber({ label }: Item): Remark {
  return { kind: "number", text: uncounted(label), see: [] };
}

/** For what has no vector, in a study that cannot look at its texts. */
export function withoutTexts(
  { label, kind }: Pick<Item, "label" | "kind">,
  imported: boolean,
  see: string[],
): Remark {
  if (kind === "phrase") {
    const lack = imported ? "imported vectors come without" : "a shared study leaves out";
    return {
      kind: "no texts",
      text: `Looking for “${label}” needs the texts, which ${lack}.`,
      see,
    };
  }
  const text = imported
    ? `These vectors do not include “${label}”.`
    : `“${label}” does not occur in the texts, or is too rare for a shared study to hold.`;
  return { kind: "absent", text, see };
}

export function mergedInto(
  { choices }: Corpus,
  typed: string,
  { label, kind }: Item,
): Remark | undefined {
  const plain = queryWord(typed, { ...choices, merges: [] });
  if (kind !== "word" || queryWord(typed, choices) === plain || label === plain) return;
  return {
    kind: "merged",
    text: `“${plain}” is merged into “${label}”, and counted with it.`,
    see: [],
  };
}

/** The declared phrases that have taken some of these words' uses. */
export function setAside(corpus: Corpus, words: string[]): Remark[] {
  const { choices, counts } = corpus;
  const joined = choices.phrases.map((phrase) => ({
    word: queryWord(phrase, choices),
    parts: phrase.split(/\s+/).map((part) => queryWord(part, choices)),
  }));
  return words.flatMap((word): Remark[] => {
    const taking = joined.filter(
      ({ parts, word: whole }) => parts.includes(word) && wordId(corpus, whole) >= 0,
    );
    const see = [...new Set(taking.map((phrase) => phrase.word))];
    const count = see.reduce((sum, phrase) => sum + counts[wordId(corpus, phrase)], 0);
    if (count === 0) return [];
    const stand = count === 1 ? "stands" : "stand";
    const where = see.length === 1 ? "a joined phrase" : "joined phrases";
    return [
      {
        kind: "joined",
        text: `${uses(count)} of “${word}” ${stand} in ${where}, and ${count === 1 ? "is" : "are"} set aside here.`,
        see,
      },
    ];
  });
}
