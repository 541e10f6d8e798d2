export const figure = (value: number): string =>
  value.toLocaleString("en", { maximumSignificantDigits: 15 });

export const count = (value: number, one: string, many = `${one}s`): string =>
  `${figure(value)} ${value === 1 ? one : many}`;

export const list = (items: string[], type?: "disjunction"): string =>
  new Intl.ListFormat("en-GB", { type }).format(items);

export const quoted = (text: string): string => `“${text}”`;

/** So many things, of which a shared copy may not know all the names. */
export interface Some {
  count: number;
  names: string[];
}

/** In brackets: the first few by name, and how many more there are. */
export function named({ count: all, names }: Some, most: number): string {
  const shown = names.slice(0, most);
  const rest = all > shown.length ? [count(all - shown.length, "other")] : [];
  return shown.length > 0 ? ` (${list([...shown, ...rest])})` : "";
}

/** A sentence, unless there is nothing to say. */
export type Sentence = string | false | undefined;

/** What the user wrote, with a full stop if it lacks one. */
export function asSentence(written = ""): Sentence {
  const text = written.trim();
  return text && (/\p{Sentence_Terminal}["”’')]?$/u.test(text) ? text : `${text}.`);
}
