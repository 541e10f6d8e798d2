import { storable } from "../sources/decode";
import { withLemma } from "./tagged";

/** Something that a corpus's makers put among the words. */
export interface Annotation {
  /** What the user is told was left out. */
  name: string;
  fits(lines: string[]): boolean;
  remove(line: string): string;
}

const mostly = <T>(items: T[], test: (item: T) => boolean): boolean =>
  items.filter(test).length > items.length * 0.7;

/** "harbour_NN1", "harbour/nn" or "ships_NN2_ship", with this mark. */
function partsOfSpeech(mark: string): Annotation {
  const tag = String.raw`[A-Za-z$*.,:;!?()'\x60"-][^\s${mark}]{0,15}`;
  const token = new RegExp(
    String.raw`(?<!\S)(\S+?)[${mark}](${tag})(?:[${mark}](\S+))?(?!\S)`,
    "g",
  );
  const whole = new RegExp(`^${token.source}$`);
  return {
    name: "Part-of-speech tags",
    fits(lines) {
      const start = lines.join(" ").slice(0, 6000);
      // Every file is asked, and nearly all can be passed over at a glance.
      if (start.split(mark).length < start.length / 30) return false;
      const tokens = start.split(/\s+/).filter((word) => word && !/^<|>$|^[A-Z]?\d+$/.test(word));
      if (tokens.filter((word) => /\p{L}.*[_/|][a-z]{2}/iu.test(word)).length < 2) return false;
      // In a list of phrases, such as "civil_war", the second parts are words.
      return mostly(tokens, (word) =>
        Boolean(
          whole
            .exec(word)
            ?.slice(2)
            .some((part) => part && isTag(part)),
        ),
      );
    },
    remove: (line) =>
      line.replace(token, (_, word: string, second: string, third?: string) =>
        !third
          ? word
          : /\p{Ll}/u.test(second) &&
              /\p{Ll}/u.test(third) &&
              isTag(third) &&
              second[0] !== word[0].toLowerCase()
            ? word + mark + second
            : withLemma(word, /\p{Ll}/u.test(second) ? second : third),
      ),
  };
}

function isTag(text: string): boolean {
  return /^(?:[^\p{Ll}\d][^\p{Ll}]*|[a-z]{2,4}[\d$*]*(?:[-+][a-z]+)*)$/u.test(text);
}

/** Before a tab, any word with a digit. Before a space, one such as "HC.u1" or "A01 0010", but not "COVID-19". */
const IDENTIFIER =
  /^(?:(?=\S*\d)\S{1,120}\t|[A-Za-z][\w-]*[._:][\w.:-]{0,120}\d |[A-Z]\d\d +\d{1,4} )/;
const COLOUR = new RegExp(String.raw`\x1b\[[\d;]*[mK]`, "g");

const ANNOTATIONS: Annotation[] = [
  {
    name: "The identifiers that open its lines",
    fits: (lines) =>
      mostly(lines, (line) => IDENTIFIER.test(line)) &&
      lines.some((line) => /^\S*\p{L}/u.test(line)) &&
      (lines[0].includes("\t") ||
        (lines.length > 1 && lines[0].slice(0, 1) === lines[1].slice(0, 1))),
    // ParlaMint puts its stenographers' notes in double brackets.
    remove: (line) => line.replace(IDENTIFIER, "").replace(/\[\[[^\]]{0,500}\]\]/g, " "),
  },
  {
    name: "Aozora Bunko's readings and notes",
    fits: (lines) => lines.some((line) => /《[ぁ-ー]+》|［＃/.test(line)),
    remove: (line) =>
      line.replace(/《[\p{sc=Hira}\p{sc=Kana}ー／″＼]*》|※?［＃[^］]{0,300}］|｜/gu, ""),
  },
  {
    name: "A terminal's colour codes",
    fits: (lines) => lines.some((line) => line.includes("\x1b[")),
    remove: (line) => line.replace(COLOUR, ""),
  },
  ...["_", "/", "|"].map(partsOfSpeech),
];

/** The annotations that a text's first lines show it to have. */
export function annotationsIn(opening: string): Annotation[] {
  const lines = opening
    .slice(0, 12_000)
    .split(/\r\n?|\n/)
    .filter((line) => line.trim());
  return ANNOTATIONS.filter(({ fits }) => fits(lines));
}

/** The line as it is stored. */
export function withoutAnnotations(line: string, annotations: Annotation[]): string {
  return annotations.reduce((text, { remove }) => remove(text), storable(line));
}
