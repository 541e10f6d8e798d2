import type { ReactNode } from "react";
import type { Passage } from "../../../study/api/words";
import { PinButton } from "../../kit/PinButton";
import type { Pinnable } from "../../kit/PinDialog";
import "./texts.css";

interface Props {
  passage: Omit<Passage, "document" | "id"> & { date: string; source: string };
  /** Another word to mark wherever it stands in the passage. */
  also?: string;
  /** Set after the source, such as a button. */
  children?: ReactNode;
}

function marking(text: string, word?: string): ReactNode {
  if (!word) return text;
  const pattern = word.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&").replaceAll("_", "\\s+");
  const parts = text.split(new RegExp(`(?<![\\p{L}\\p{N}])(${pattern})(?![\\p{L}\\p{N}])`, "giu"));
  return parts.map((part, at) => (at % 2 === 1 ? <strong key={at}>{part}</strong> : part));
}

function pinnable(passage: Props["passage"]): Pinnable {
  const { before, match, after, moreBefore, moreAfter, date, source } = passage;
  return {
    title: `“${match}”, ${date}`,
    content: {
      kind: "passage",
      before: (moreBefore ? "… " : "") + before,
      match,
      after: after + (moreAfter ? "\u00a0…" : ""),
      source: `${date} · ${source}`,
    },
  };
}

/** A word in its context, in the source's own spelling, with its date and document. */
export function PassageQuote({ passage, also, children }: Props): ReactNode {
  return (
    <blockquote className="passage">
      <p className="reading" dir="auto" translate="no">
        {passage.moreBefore && "… "}
        {marking(passage.before, also)}
        <mark>{passage.match}</mark>
        {marking(passage.after, also)}
        {passage.moreAfter && "\u00a0…"}
      </p>
      <div className="row muted small">
        <span>
          {passage.date} · {passage.source}
        </span>
        {children}
        <PinButton
          key={passage.before + passage.after}
          label="this quotation"
          take={() => pinnable(passage)}
        />
      </div>
    </blockquote>
  );
}
