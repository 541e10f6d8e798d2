// Where a word goes on past a mark that usually ends it, or ends at one that usually does not.

/** French, Italian and Catalan articles, pronouns and conjunctions that lose their vowel are words of their own. */
export const ELISION =
  /^(?:[cdjlmnst]|(?:lors|puis|jus|quoi)?qu|(?:nessu|ciascu|alcu|u)n|(?:de|a|da|ne|su|co|que|be)ll|quest|anch|senz|tutt|com|cos|dov|gl)['’][aeiouyhàâáéèêíîìóôòúùûœæ]/iu;

/** After a line's end may come blank lines, a page's number, and a quotation mark that opens every line. */
export const LINE_END = String.raw`[ \t]*[\n\f]\s{0,40}(?:\d{1,4}[ \t]*[\n\f]\s{0,40})?(?:[„“”"«»‚‘'] ?)?`;

/** Each is a mark and what follows it, up to the rest of the word. */
const CONTINUATIONS = [
  String.raw`[-‐‑\u00ad¬⸗=]${LINE_END}(?=\p{Ll})`,
  // These two mean nothing else, so they hold where lines were run together.
  String.raw`[¬\u00ad] {0,3}(?=\p{Ll})`,
  // A Hebrew abbreviation has its mark before the last letter, or before an ending after that.
  String.raw`["”](?=\p{sc=Hebr}(?:ים|ות|ית|יות|יים|י)?(?!\p{L}))`,
];

export const CONTINUATION = new RegExp(`^(?:${CONTINUATIONS.join("|")})`, "u");
/** The most bytes that one takes. */
export const LONGEST_CONTINUATION = 120;
