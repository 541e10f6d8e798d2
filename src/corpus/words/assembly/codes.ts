// Numbers that the kernel and its host share.

// What a character is. The kinds are bits, so that a gap between words can sum them.
export const LETTER = 1;
/** Ends a sentence. */
export const STOP = 2;
/** A capital after it says nothing of the word: a quotation mark, a colon or a new line. */
export const OPENER = 4;
/** Part of a word if letters stand on both sides. */
export const JOINER = 8;
/** Joins the halves of a word across the end of a line. */
export const HYPHEN = 16;
/** A letter of a script that is written without spaces. */
export const UNSPACED = 32;

/** No phrase crosses it: a comma or the like, and in a gap also a number, a blank line or a sentence's end. */
export const PAUSE = 64;

/** The bit of an entry's traits that stands beside the `STOP`, `OPENER`, `PAUSE` and `HYPHEN` of the gap before it. */
export const CAPITAL = 1;

/** The bit of its traits that says that the stop before it is likely that of "Mr." or an initial. */
export const AFTER_ABBREVIATION = 128;

/** What a token means if it is no word: a number is passed over, and a gap breaks the context. */
export const NUMBER = -1;
export const GAP = -2;

// In a code of the layout: two of its marks, the gap that says to look elsewhere, and the greatest length.
export const MARK_OPENING = 2;
export const MARK_PAUSE = 4;
export const ESCAPE = 63;
export const LONGEST = 127;

export const NEWLINE = 10;
/** In stored text it follows a word, and leads that word's lemma, which runs to the next space. */
export const LEMMA = 0x1f;
/** The most bytes that a word and its lemma are searched back over. */
export const LONGEST_FORM = 400;
/** Zeros that follow the text, for loads that reach past its end. */
export const MARGIN = 32;
