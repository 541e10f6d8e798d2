import type { ReactNode } from "react";
import type { FilteredOut } from "../../study/api/corpus";
import { useManifest, useReadOnly, useServices } from "../frame/study-context";
import { Button } from "../kit/Button";
import { plural } from "../kit/format";
import { ErrorNotice, Notice } from "../kit/Notice";
import { Waiting } from "../kit/Waiting";
import type { Amendments } from "./use-amendments";

/** The change under way, or what came of the last one. It floats, to be seen from any control. */
export function Activity({ amend, floating }: { amend: Amendments; floating: boolean }): ReactNode {
  const { running, error, outcome } = amend;
  const { unread } = useManifest();
  const { corpus } = useServices();
  const dismiss = (
    <Button small variant="quiet" onPress={amend.dismiss}>
      Dismiss
    </Button>
  );
  // In a tab that only reads, the other tab may still be at work.
  if (!useReadOnly() && unread && !running && !error)
    return (
      <Notice
        tone="warning"
        title="Reading was interrupted"
        action={<Button onPress={() => void corpus.forgetUnread()}>Dismiss</Button>}
      >
        The study was closed before it had read the {plural(unread, "file")} that you gave it, so{" "}
        {unread === 1 ? "it is not here. Add it" : "none of them is here. Add them"} again, and keep
        the study open until the reading ends.
      </Notice>
    );
  if (!running && !error && !outcome) return null;
  return (
    <div className="card reading-activity" data-floating={floating || undefined} role="status">
      {running ? (
        <>
          <Waiting label="Reading" progress={amend.progress} />
          <Button onPress={amend.cancel}>Cancel</Button>
        </>
      ) : error ? (
        <ErrorNotice error={error} action={dismiss} />
      ) : "removed" in outcome! ? (
        <>
          <span>{plural(outcome.removed, "file was", "files were")} removed.</span>
          <Button small onPress={amend.undoRemoval}>
            Undo
          </Button>
          {dismiss}
        </>
      ) : (
        <>
          <Filtered {...outcome!} onDone={amend.dismiss} />
          {dismiss}
        </>
      )}
    </div>
  );
}

function Filtered({ documents, values, onDone }: FilteredOut & { onDone(): void }): ReactNode {
  const { division } = useManifest();
  const { corpus } = useServices();
  function widen(): void {
    const filters = Object.entries(division.filters ?? {}).map(([facet, kept]) => [
      facet,
      Object.hasOwn(values, facet) ? [...new Set([...kept, ...values[facet]])] : kept,
    ]);
    void corpus.setDivision({ ...division, filters: Object.fromEntries(filters) });
    onDone();
  }
  return (
    <>
      <span>
        Your filter on {Object.keys(values).join(" and ")} leaves out{" "}
        {plural(documents, "new document")}.
      </span>
      <Button small onPress={widen}>
        Widen the filter
      </Button>
    </>
  );
}
