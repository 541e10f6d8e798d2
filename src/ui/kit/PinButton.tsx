import { Pin } from "lucide-react";
import { lazy, type ReactNode, Suspense, use, useState } from "react";
import { Editing } from "../frame/Editing";
import { ManifestContext } from "../frame/study-context";
import { useAction } from "../frame/use-result";
import { Button } from "./Button";
import { ErrorNotice } from "./Notice";
import type { Pinnable } from "./PinDialog";

const PinDialog = lazy(async () => ({ default: (await import("./PinDialog")).PinDialog }));

interface Props {
  /** What is pinned, to finish "Pin …". */
  label: string;
  /** Called on a press, so that what is pinned is what was seen. */
  take: () => Pinnable | Promise<Pinnable>;
}

/** Adds something to the study's dossier, with a note. */
export function PinButton({ label, take }: Props): ReactNode {
  const manifest = use(ManifestContext);
  const [item, setItem] = useState<Pinnable>();
  const [made, setMade] = useState<{ id: string; label: string; view: string }>();
  const taking = useAction(async () => setItem(await take()));
  if (!manifest) return null;
  const isPinned =
    made?.label === label &&
    made.view === location.search &&
    manifest.pins?.some(({ id }) => id === made.id);
  return (
    <>
      <Editing>
        <Button
          variant="quiet"
          small
          icon={Pin}
          aria-label={`${isPinned ? "Pinned:" : "Pin"} ${label}`}
          isPending={taking.running}
          onPress={() => void taking.run()}
        >
          {isPinned ? "Pinned" : "Pin"}
        </Button>
      </Editing>
      <ErrorNotice error={taking.error} />
      {item && (
        // Keys that are typed in the note must not reach the shortcuts of a list around the button.
        <span hidden onKeyDown={(event) => event.stopPropagation()}>
          <Suspense>
            <PinDialog
              item={item}
              onPinned={(id) => setMade({ id, label, view: location.search })}
              onClose={() => setItem(undefined)}
            />
          </Suspense>
        </span>
      )}
    </>
  );
}
