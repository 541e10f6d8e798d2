import { Fragment, type ReactNode } from "react";
import type { StoredWords } from "../../study/api/corpus";

/** Words as the corpus holds them. Given those of another text, it marks the words that that one lacks. */
export function StoredText({
  words,
  beside,
}: {
  words: StoredWords;
  beside?: StoredWords;
}): ReactNode {
  const known = beside && new Set(beside);
  return (
    <p className="reading stored-text" dir="auto">
      {words.map((word, at) => (
        <Fragment key={at}>
          {word === null ? (
            words[at - 1] !== null && <span className="muted">[…]</span>
          ) : known?.has(word) === false ? (
            <mark>{word}</mark>
          ) : (
            word
          )}{" "}
        </Fragment>
      ))}
    </p>
  );
}
