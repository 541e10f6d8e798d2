import { spoken } from "../../corpus/periods";
import { isChangeOfSense } from "./close-listing";
import { type Comparison, LEAST_DOCUMENTS, LEAST_USES } from "./comparison";
import type { WordClass } from "./grammar";
import type { Finding, Kind } from "./kinds";
import type { ChangeList, ChangeRow, ListedTiming } from "./listing";
import type { Note } from "./notes";
import type { Sided } from "./word-test";

/** A change of meaning within this share of the list, from the top, is among the largest. */
const LARGEST = 0.01;
/** Uses that are set aside are mentioned from this share of a side. */
const WORTH_SAYING = 0.05;

export interface Verdict {
  finding: Finding | "untested";
  headline: string;
  /** Did it move more than words like it? */
  detail: string;
  /** Could chance alone have moved it so? */
  chance?: string;
  /** What was set aside, and what else bears on its kind. */
  evidence: string[];
  cautions: string[];
}

export const NOTE_LABELS: Record<Note, string> = {
  stop: "stop word",
  common: "common word",
  name: "name",
  noise: "likely noise",
  narrow: "few documents",
};

const CAUTIONS: Partial<Record<Note, string>> = {
  stop: "It is a function word, so this is more likely a matter of style than of meaning.",
  noise: "It may be a misprint, a scanning error or a piece of another word.",
  narrow: "One side of the comparison rests on fewer than ten documents, or on one author.",
};

const UNPROVEN =
  "Chance could still explain this. It is listed because it moved far, in texts where other words surely did.";

const CLASS_NAMES: Record<WordClass, string> = {
  noun: "a noun",
  modifier: "an adjective or modifier",
  verb: "a verb",
};

export const TESTED_MEANS = `The test needs ${LEAST_USES.inAll} uses, with ${LEAST_USES.aSide} in ${LEAST_DOCUMENTS} documents on each side of the comparison.`;

/** Why a comparison has no rows. */
export function nothingTested({ cells }: ChangeList, comparison: Comparison): string {
  const sides =
    comparison.kind === "groups"
      ? comparison.values.map((name, group) => ({
          name: `“${name}”, in the periods that have both groups,`,
          own: cells.filter((cell) => cell.group === group),
        }))
      : cells.length === 2
        ? cells.map((cell) => ({ name: `The period ${cell.label}`, own: [cell] }))
        : [];
  const thin = sides.flatMap(({ name, own }) => {
    const documents = own.reduce((sum, cell) => sum + cell.documents, 0);
    const count = `${documents} ${documents === 1 ? "document" : "documents"}`;
    return documents < LEAST_DOCUMENTS ? `${name} has only ${count}.` : [];
  });
  return [...thin, TESTED_MEANS].join(" ");
}

export const NOTHING_CHANGED = "No word differs by more than chance.";

export const EARLIER_RESULTS =
  "This copy was shared by an earlier version of Wordtide, which did not tell a new meaning from a new phrase, name or topic. Without the texts its results cannot be measured anew.";

export function unknownDocuments({ kind }: Comparison): string {
  const sides = kind === "groups" ? "groups" : "periods";
  return `These files do not show where one document ends and the next begins. The test can say only that the ${sides} differ: a few authors could be the cause.`;
}

/** Small values come from a fitted tail, so their digits would be false precision. */
export function formatP(p: number): string {
  return p < 1e-4 ? "<0.0001" : String(Number(p.toPrecision(2)));
}

export function formatShares(shares: Sided, comparison: Comparison): string {
  const [first, second] = shares.map((share) => `${Math.round(100 * share)}%`);
  if (comparison.kind !== "groups") return `${first} of uses before, ${second} after`;
  return `${first} of uses for ${comparison.values[0]}, ${second} for ${comparison.values[1]}`;
}

type Evident = Pick<ChangeRow, "finding" | "setAside" | "phrases" | "classes">;

/** The phrases that are worth showing. */
export function phrasesOf({ finding, phrases = [] }: Evident): NonNullable<Evident["phrases"]> {
  return phrases.filter(({ shares }) => finding !== "none" && Math.max(...shares) >= WORTH_SAYING);
}

/** A sentence for each thing, other than a phrase, that bears on a row's kind. */
export function remarksOn(
  { finding, setAside, classes }: Evident,
  comparison: Comparison,
): string[] {
  if (finding === "none" || !setAside) return [];
  const aside = (label: string, shares: Sided): string[] =>
    Math.max(...shares) < WORTH_SAYING ? [] : [`${label}: ${formatShares(shares, comparison)}.`];
  const [first, second] = classes?.map((name) => CLASS_NAMES[name]) ?? [];
  const grammar =
    comparison.kind === "groups"
      ? `Mostly ${first} for ${comparison.values[0]}, and ${second} for ${comparison.values[1]}.`
      : `Was mostly ${first}, and is now mostly ${second}.`;
  return [
    ...(classes ? [grammar] : []),
    ...aside("With a capital", setAside.name),
    ...aside("In repeated passages", setAside.repeated),
  ];
}

export function evidenceOf(
  row: Evident & Pick<ChangeRow, "notes">,
  comparison: Comparison,
): string[] {
  return [
    ...phrasesOf(row).map(
      ({ words, shares }) => `“${words.join(" ")}”: ${formatShares(shares, comparison)}.`,
    ),
    ...remarksOn(row, comparison),
    ...cautionsOn(row),
  ];
}

export function cautionsOn({ finding, notes }: Pick<ChangeRow, "finding" | "notes">): string[] {
  if (finding === "none") return [];
  const own = notes.flatMap((note) => CAUTIONS[note] ?? []);
  return finding === "possible" ? [UNPROVEN, ...own] : own;
}

/** What an encoder found, for a row that it was asked to read. */
export function closeRemark({ close, finding }: Pick<ChangeRow, "close" | "finding">): string {
  if (!close) return "Too few of its documents are left on one side to read it closely.";
  const [size, atLeast, atMost] = [close.size, close.atLeast, close.atMost].map((x) =>
    x.toFixed(2),
  );
  const isSense = isChangeOfSense(close);
  const judgement =
    finding === "none"
      ? "Chance could still explain that."
      : isSense === undefined
        ? "That may be a new sense, but these uses cannot settle it."
        : isSense
          ? "That is far enough for a new sense."
          : "That is too little to show a new sense.";
  return `Read closely (${close.encoder}, ${close.uses.join(" and ")} uses), its two sides are ${size} apart (${atLeast}–${atMost}). ${judgement}`;
}

export function untestedVerdict(headline: string, detail: string): Verdict {
  return { finding: "untested", headline, detail, evidence: [], cautions: [] };
}

function ordinal(rank: number): string {
  const form = new Intl.PluralRules("en", { type: "ordinal" }).select(rank);
  const suffixes: Partial<Record<typeof form, string>> = { one: "st", two: "nd", few: "rd" };
  return rank.toLocaleString("en") + (suffixes[form] ?? "th");
}

function pace({ shape, still, onset, arrival }: ListedTiming): string {
  if (shape === "gradual")
    return ` It came gradually, from ${spoken(onset)} to ${spoken(arrival)}.`;
  return shape ? ` It came in one step, between ${spoken(still)} and ${spoken(onset)}.` : "";
}

/** Whether it surely moved further than a typical word like it. */
export function isAboveUsual({ atLeast, usual }: Pick<ChangeRow, "atLeast" | "usual">): boolean {
  return usual !== undefined && atLeast > usual.middle;
}

/** `noun` is "change", or "difference" where time or the documents cannot be spoken for. */
function headlineOf(row: ChangeRow, tested: number, noun: string): string {
  const { kind, finding, rank } = row;
  const from = row.timing?.shape ? `, from ${spoken(row.timing.onset)}` : "";
  const of = noun === "change" ? "of" : "in";
  const headlines: Record<Kind, string> = {
    meaning:
      finding === "large" && rank <= Math.ceil(LARGEST * tested)
        ? `Probably among the largest ${noun}s ${of} meaning${from}`
        : `A possible ${noun} ${of} meaning${from}`,
    phrase: `A ${noun} in its phrases${from}`,
    name: `A ${noun} in its use as a name${from}`,
    noise: `A ${noun} that is probably noise${from}`,
    topic:
      finding === "large"
        ? `A ${noun} ${of} topic${from}`
        : isAboveUsual(row)
          ? "Somewhat more drift than words like it"
          : "An ordinary amount of drift",
  };
  if (kind) return headlines[kind];
  return finding === "large" ? `A large ${noun} in use${from}` : "An ordinary amount of drift";
}

/** `isRow` is false for what the list does not hold, such as a phrase or a word within a scope. */
export function verdictOn(
  row: ChangeRow,
  list: { tested: number; documentsKnown: boolean; isRow: boolean },
  comparison: Comparison,
): Verdict {
  const { finding, timing, usual, kind } = row;
  const grouped = comparison.kind === "groups";
  const count = list.tested.toLocaleString("en");
  const [size, atLeast, atMost] = [row.size, row.atLeast, row.atMost].map((x) => x.toFixed(2));
  const odds = `q ${row.q < 1e-4 ? "" : "= "}${formatP(row.q).replace("<", "< ")}`;
  if (finding === "none")
    return {
      finding,
      headline: grouped ? "No evidence of a difference" : "No evidence of change",
      detail: `Among ${count} words tested, chance alone could give a difference like this one (${odds}). A real one smaller than about ${atMost} may have gone unseen.`,
      evidence: [],
      cautions: [],
    };

  const evidence = remarksOn(row, comparison);
  const isFree = kind === "meaning" || kind === "topic";
  const { name = [], repeated = [] } = row.setAside ?? {};
  const isPart = phrasesOf(row).length > 0 || Math.max(...name, ...repeated) >= WORTH_SAYING;
  const subject = isFree && isPart ? "Without the uses below, its contexts" : "Its contexts";
  const moved = `${subject} ${grouped ? "differ" : "moved"} by ${size}`;
  const place = `${list.isRow ? "ranks" : "would rank"} ${ordinal(row.rank)} of ${count} words`;
  const detail = usual
    ? `${moved} (95% interval ${atLeast} to ${atMost}), and those of a typical word like it by ${usual.middle.toFixed(2)}. For meaning it ${place}.`
    : `${moved}, and it ${place}.`;
  return {
    finding,
    headline: headlineOf(row, list.tested, timing && list.documentsKnown ? "change" : "difference"),
    detail: detail + (timing ? pace(timing) : ""),
    chance:
      finding === "possible"
        ? `The test of chance falls short of its usual level (${odds}).`
        : `Chance alone would not part its uses so clearly (${odds}), though in real texts that holds for many words.`,
    evidence,
    cautions: [...(list.documentsKnown ? [] : [unknownDocuments(comparison)]), ...cautionsOn(row)],
  };
}

/** For a word that is part of phrases which the study reads as words of their own. */
export function joinedCaution(phrases: { phrase: string; uses: number }[]): string[] {
  const listed = phrases.map(({ phrase, uses }) => `“${phrase}” (${uses.toLocaleString("en")})`);
  if (listed.length === 0) return [];
  return [
    `Its uses in ${listed.join(", ")} are set aside, because this study joins ${listed.length > 1 ? "those phrases" : "that phrase"} into one word. The verdict and its date are of the other uses alone.`,
  ];
}
