import type { ReadingChoices } from "../choices";
import { NEWLINE } from "./assembly/codes";
import { isSpace, skipBlanks, stringOf, utf8 } from "./characters";

/** What may be a speaker label ("PM:") or a stage direction ("(Applause)"), as it is written. */
export interface Label {
  text: string;
  start: number;
  end: number;
  /** Whether it stands where labels do. Elsewhere it counts only if it is a known label. */
  typical: boolean;
}

const LONGEST = 48;
const CAPITALS = String.raw`(?:Ma?c)?\p{Lu}[\p{Lu}'’-]*`;
const TITLE = String.raw`(?:MRS?|MS|DR|HON|PROF|Mrs?|Ms|Dr|\p{Lu})\.`;
const nameOf = (word: string): string => `(?:(?:${TITLE}|${word}) ){0,3}${word}`;
const SHOUTED = new RegExp(`^${nameOf(CAPITALS)}(?: \\d\\d?)? ?:$`, "u");
const NAMED = new RegExp(`^${nameOf(String.raw`\p{Lu}[\p{L}'’-]*`)}(?: \\d\\d?)? ?:$`, "u");
/** Hansard and the presidents' papers end a label with a full stop. */
const STOPPED = new RegExp(
  String.raw`^(?:Q|The President|(?:THE|MRS?\.?|MS\.?|Mrs?\.) ${CAPITALS}(?<=\p{Lu}{3})(?: ${CAPITALS})?)\.(?= +\S)`,
  "u",
);
const STOPPED_INITIALS = [...utf8("QTM")];
const NOISES =
  "applause|applauding|laughter|laughs|laughing|cheers|cheering|booing|boos|inaudible|indistinct|" +
  "unintelligible|crosstalk|interjections?|interruption|ends|hear,? hear|(?:commercial|ad|audio) break|" +
  "beifall|heiterkeit|applaudissements|rires|applåder|applaus|aplausos|risas|applausi|拍手";
const MANNER = "loud|prolonged|sustained|renewed|great|general|some|and|audience";
const DIRECTION = new RegExp(
  `^[(\\[（] ?(?:(?:${MANNER}) )*(?:${NOISES})(?:[,;/ ]+(?:${MANNER}|${NOISES}))*[.!]? ?[)\\]）]`,
  "iu",
);

const COLON = 58;

function isLower(byte: number): boolean {
  return byte >= 97 && byte <= 122;
}

/** A name with one of these is a speaker's. */
const ROLE = new RegExp(
  `^${TITLE}|^(?:Mrs?|Ms|Dr|Sir|Lord|Lady|Senator|Herr|Frau|Mme) |(?:^| )(?:Q|A|Question|Answer|Journalist|Reporter|Interviewer|Presenter|Host|Moderator|Caller|Witness|Speaker|Chair(?:man|woman)?|President|Minister)(?: \\d+)? ?:`,
  "u",
);

/** In capitals, with a title or role, a bare name, or none of these. */
type Form = "shouted" | "role" | "name" | "other";

/** A few labels make nearly all the uses. */
const forms = new Map<string, Form>();
const MOST_FORMS = 20_000;

function formOf(written: string): Form {
  if (forms.size === MOST_FORMS) forms.clear();
  let form = forms.get(written);
  if (form) return form;
  if (SHOUTED.test(written)) form = "shouted";
  else form = !NAMED.test(written) ? "other" : ROLE.test(written) ? "role" : "name";
  forms.set(written, form);
  return form;
}

/** Whether a name in small letters opens a turn. Where lines are wrapped, any name may come first on one. */
function opensTurn(text: Uint8Array, newline: number, colon: number): boolean {
  let last = newline - 1;
  while (text[last] === 32 || text[last] === 9) last--;
  const isWrapped = isLower(text[last]) || text[last] === 44;
  return !(isWrapped || isLower(text[skipBlanks(text, colon + 1)]));
}

function labelBefore(text: Uint8Array, colon: number): Label | undefined {
  if (colon + 1 < text.length && text[colon + 1] >= 47 && text[colon + 1] <= 57) return;
  let label: Label | undefined;
  // Takes in one word after another, backwards, while each starts with a capital or a digit.
  for (let at = colon - 1; at >= 0 && colon - at < LONGEST; at--) {
    if (isSpace(text[at]) || (at > 0 && !isSpace(text[at - 1]))) {
      if (text[at] === NEWLINE) break;
      continue;
    }
    if (isLower(text[at])) break;
    let before = at - 1;
    while (text[before] === 32 || text[before] === 9) before--;
    const opensLine = before < 0 || text[before] === NEWLINE;
    if (!opensLine && isLower(text[at + 1])) continue;
    const written = stringOf(text, at, colon + 1);
    const form = formOf(written);
    if (form === "shouted" || (opensLine && form !== "other")) {
      const typical = opensLine
        ? form !== "name" || opensTurn(text, before, colon)
        : ".?!)]".includes(String.fromCharCode(text[before]));
      label = { text: written.replace(" :", ":"), start: at, end: colon + 1, typical };
    }
  }
  return label;
}

function labelFrom(text: Uint8Array, start: number, pattern: RegExp): Label | undefined {
  if (text[start] === NEWLINE) return;
  const written = pattern.exec(stringOf(text, start, Math.min(text.length, start + LONGEST)))?.[0];
  if (!written) return;
  return { text: written, start, end: start + utf8(written).length, typical: true };
}

/** Their first letters rule out most lines, with no string made. */
function stoppedLabel(text: Uint8Array, start: number): Label | undefined {
  if (STOPPED_INITIALS.includes(text[start])) return labelFrom(text, start, STOPPED);
}

/** `marks` are the scanner's for this text. */
export function findLabels(text: Uint8Array, marks: Int32Array): Label[] {
  const labels: Label[] = [];
  for (let mark = -1; mark < marks.length; mark++) {
    const at = mark < 0 ? -1 : marks[mark];
    let label;
    if (at < 0 || text[at] === NEWLINE) label = stoppedLabel(text, skipBlanks(text, at + 1));
    else label = text[at] === COLON ? labelBefore(text, at) : labelFrom(text, at, DIRECTION);
    if (label) labels.push(label);
  }
  return labels;
}

/** How often a label in small letters, or with a full stop, must recur before it is believed. */
const RECURRENCES = 5;

/** Picks the real labels, given how often each candidate stands where labels do. */
export function believedLabels(counts: Map<string, number>): [label: string, count: number][] {
  return [...counts]
    .filter(
      ([label, count]) => count >= RECURRENCES || SHOUTED.test(label) || DIRECTION.test(label),
    )
    .sort(([a, m], [b, n]) => n - m || (a < b ? -1 : 1));
}

export function countLabels(
  text: Uint8Array,
  marks: Int32Array,
  counts = new Map<string, number>(),
): Map<string, number> {
  const candidates = findLabels(text, marks);
  if (candidates.length === 0) return counts;
  const found = candidates.flatMap(({ typical, text }) => (typical ? text : []));
  const speakers = found.filter((label) => /[:.]$/.test(label));
  // "United Nations:" may head many paragraphs, but speakers take turns: one, another, the first again.
  const turns = speakers.filter((label, at) => label !== speakers[at - 1]);
  const isDialogue = new Set(turns).size < turns.length;
  for (const label of found)
    if (isDialogue || formOf(label) !== "name") counts.set(label, (counts.get(label) ?? 0) + 1);
  return counts;
}

export function labelsToDrop(found: [string, number][], choices: ReadingChoices): string[] {
  const kept = new Set(choices.keptLabels);
  return choices.keepLabels
    ? []
    : found.map(([label]) => label).filter((label) => !kept.has(label));
}
