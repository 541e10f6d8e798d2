// What the kernel leaves to JavaScript, which knows Unicode. Positions count from the text's start.

export declare function kindOf(codePoint: i32): i32;
/** Twice the word's number, plus one if the token has a capital; or `NUMBER` or `GAP`. */
export declare function meaningOf(start: i32, end: i32): i32;
/** Whether these bytes are an article that has lost its vowel, its apostrophe and the next letter. */
export declare function isElision(start: i32, end: i32): bool;
/** Where the word goes on after the mark that stands here, or 0 if it does not. */
export declare function continuation(mark: i32): i32;
/** The end of the word of Chinese, Japanese or the like that starts here. */
export declare function unspacedEnd(start: i32): i32;
