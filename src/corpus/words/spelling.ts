import type { Merge } from "../choices";
import { LINE_END } from "./word-edges";

/** Stands where a line's end broke a word, until the vocabulary shows whether it has a hyphen. */
export const LINE_BREAK = "\u00ad";

const AFTER_HYPHEN = new RegExp(String.raw`(?<=[-‐‑\u00ad¬⸗=])${LINE_END}`, "gu");

/** One spelling for each way of encoding a word: NFKC also undoes long s and ligatures. */
export function normalise(form: string, keepCase: boolean): string {
  const bare = !/[^\p{L}\p{N}]|ʼ/u.test(form)
    ? form
    : form
        .replace(AFTER_HYPHEN, "\n")
        .replace(/(?<=\p{Ll})[-‐‑]\n(?=\p{Lu})/gu, "-")
        .replace(/[\u00ad¬]\s*|[⸗=]\s+|\u2060|\p{Variation_Selector}/gu, "")
        .replace(/[-‐‑]\s+/gu, LINE_BREAK)
        .replaceAll("\n", "")
        .replace(/[’‘ʼ´`]/gu, "'")
        .replace(/(?<=\p{sc=Hebr})["”]/gu, "״")
        .replace(/(?<=\p{sc=Hebr})'/gu, "׳")
        .replace(/[‐‑]/gu, "-");
  const word = bare.normalize("NFKC").replaceAll(" ", "");
  return keepCase ? word : word.replaceAll("İ", "i").toLowerCase().normalize("NFC");
}

/** Whether a word fits a pattern, given as the parts between its stars. */
function fits(word: string, parts: string[]): boolean {
  const last = parts[parts.length - 1];
  if (!word.startsWith(parts[0])) return false;
  let at = parts[0].length;
  for (const part of parts.slice(1, -1)) {
    at = word.indexOf(part, at);
    if (at < 0) return false;
    at += part.length;
  }
  return word.length - last.length >= at && word.endsWith(last);
}

/** Tests names against a pattern in which `*` stands for any characters. */
export function wildcard(pattern: string): (name: string) => boolean {
  const parts = pattern.split("*");
  return parts.length === 1 ? (name) => name === pattern : (name) => fits(name, parts);
}

export type Respell = (word: string) => string;

/** Gives the word that a normalised word becomes under the merges. */
export function merger(merges: Merge[], keepCase: boolean): Respell {
  const spell = (typed: string): string => normalise(typed.trim().replace(/\s+/g, "_"), keepCase);
  const steps: Respell[] = [];
  // A run of merges without stars is one table, as long as none of them feeds another.
  let table: { targets: Map<string, string>; results: Set<string> } | undefined;
  for (const merge of merges) {
    const to = spell(merge.to);
    const from = [merge.from].flat().map(spell).filter(Boolean);
    if (from.length === 0 || (merge.kind === "words" && !to)) continue;
    if (merge.kind === "letters") {
      steps.push((word) => word.replaceAll(from[0], () => to) || word);
      table = undefined;
    } else if (from.some((word) => word.includes("*"))) {
      const patterns = from.map(wildcard);
      steps.push((word) => (patterns.some((fits) => fits(word)) ? to : word));
      table = undefined;
    } else {
      if (!table || from.some((word) => table!.results.has(word))) {
        const { targets } = (table = { targets: new Map(), results: new Set() });
        steps.push((word) => targets.get(word) ?? word);
      }
      for (const word of from) if (!table.targets.has(word)) table.targets.set(word, to);
      table.results.add(to);
    }
  }
  return (word) => steps.reduce((respelt, step) => step(respelt), word);
}
