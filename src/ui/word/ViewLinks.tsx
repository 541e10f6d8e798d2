import type { ReactNode } from "react";
import { useHref } from "../frame/view";
import { useWordView, type WordView } from "./word-view";

const VIEWS: Record<WordView["view"], string> = {
  overview: "Overview",
  senses: "Senses",
  groups: "Groups",
  axes: "Axes",
};

/** The ways of looking at one word. */
export function ViewLinks(): ReactNode {
  const [{ view, concept }] = useWordView();
  const href = useHref();
  return (
    <nav className="view-links" aria-label="Views of this word">
      {Object.entries(VIEWS).map(([id, title]) => (
        <a
          key={id}
          href={href({ concept, view: id === "overview" ? null : id })}
          aria-current={id === view ? "page" : undefined}
        >
          {title}
        </a>
      ))}
    </nav>
  );
}
