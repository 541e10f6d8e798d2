import { Fragment, type ReactNode } from "react";
import type { ChangeRow, Comparison } from "../../study/api/changes";
import { ELLIPSIS, formatShares, phrasesOf } from "../../study/api/changes";
import { WordLink } from "../kit/WordLink";

interface Props {
  row: ChangeRow;
  comparison: Comparison;
  remarks: string[];
}

/** A row's phrases, each of which opens its own page, and whatever else bears on its kind. */
export function KindEvidence({ row, comparison, remarks }: Props): ReactNode {
  const phrases = phrasesOf(row);
  if (phrases.length + remarks.length === 0) return null;
  return (
    <p className="small kind-evidence">
      {phrases.map(({ words, shares }, index) => {
        const phrase = words.join(" ");
        return (
          <Fragment key={index}>
            “{words.includes(ELLIPSIS) ? phrase : <WordLink word={phrase} />}”:{" "}
            {formatShares(shares, comparison)}.{" "}
          </Fragment>
        );
      })}
      {remarks.join(" ")}
    </p>
  );
}
