import type { ReactNode } from "react";
import { useManifest, useServices } from "../frame/study-context";
import { Button } from "../kit/Button";
import { formatCount, plural } from "../kit/format";
import { Notice } from "../kit/Notice";

const NAMED = 5;

/** The documents that the user has left out of the next model, each with a way back. */
export function Exclusions(): ReactNode {
  const { division } = useManifest();
  const { documents } = useServices();
  const { excluded = [] } = division;
  if (excluded.length === 0) return null;
  return (
    <Notice title={`The next model leaves out ${plural(excluded.length, "document")}`}>
      {excluded.slice(-NAMED).map((name) => (
        <div key={name} className="row">
          <span dir="auto">{name}</span>
          <Button
            small
            variant="quiet"
            aria-label={`Put back ${name}`}
            onPress={() => void documents.exclude([name], false)}
          >
            Put back
          </Button>
        </div>
      ))}
      {excluded.length > NAMED &&
        `and ${formatCount(excluded.length - NAMED)} more, which Texts lists under Documents`}
    </Notice>
  );
}
