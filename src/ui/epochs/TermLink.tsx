import type { ReactNode } from "react";
import { useHref } from "../frame/view";
import { useChoices } from "./use-epochs";

/** A term's own page, with its passages. N-grams have none, and lead to their tests. */
export function useTermHref(): (term: string) => string {
  const href = useHref();
  const { ngrams } = useChoices().choices;
  return (term) =>
    ngrams ? href({ screen: "epochs", tab: "tests", term }) : href({ screen: "word", word: term });
}

export function TermLink({ term }: { term: string }): ReactNode {
  return (
    <a className="word-link" href={useTermHref()(term)} dir="auto" translate="no">
      {term}
    </a>
  );
}

export function TermLinks({ terms }: { terms: string[] }): ReactNode {
  return terms.map((term, index) => (
    <span key={term}>
      {index > 0 && ", "}
      <TermLink term={term} />
    </span>
  ));
}
