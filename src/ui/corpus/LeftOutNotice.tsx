import type { ReactNode } from "react";
import { type FileReport, nameOf, needsAttention, omissionsOf } from "../../study/api/corpus";
import { useHref } from "../frame/view";
import { Button, LinkButton } from "../kit/Button";
import { plural } from "../kit/format";
import { Notice } from "../kit/Notice";
import type { FileView } from "./use-file-view";

const NAMED = 3;

/** What the user should see first: files that are not in the corpus, or not all of them. */
export function LeftOutNotice({ files, view }: { files: FileReport[]; view: FileView }): ReactNode {
  const href = useHref();
  const { showLeftOut, open } = view;
  const troubled = files.filter(needsAttention);

  function remedy({ path, problem, canReread }: FileReport): ReactNode {
    if (problem?.kind === "ngrams")
      return (
        <LinkButton small href={href({ screen: "epochs" })}>
          Go to epochs
        </LinkButton>
      );
    if (problem?.kind === "vectors")
      return (
        <LinkButton small href={href({ screen: "models" })}>
          Go to models
        </LinkButton>
      );
    if (problem && !canReread) return null;
    const label = !problem
      ? "Give a date"
      : problem.kind === "encoding"
        ? "Choose the encoding"
        : "Choose the columns";
    return (
      <Button small aria-label={`${label}: ${nameOf(path)}`} onPress={() => open(path)}>
        {label}
      </Button>
    );
  }

  if (troubled.length === 0) return null;
  return (
    <Notice tone="warning" title={`Text from ${plural(troubled.length, "file")} is left out`}>
      <ul className="left-out">
        {troubled.slice(0, NAMED).map((file) => (
          <li key={file.path}>
            <span>
              <strong>{nameOf(file.path)}</strong>: {omissionsOf(file)[0]}
            </span>
            {remedy(file)}
          </li>
        ))}
        {troubled.length > NAMED && (
          <li>
            <Button small onPress={showLeftOut}>
              List them all
            </Button>
          </li>
        )}
      </ul>
    </Notice>
  );
}
