import { Download } from "lucide-react";
import type { ReactNode } from "react";
import type { Cell } from "../../study/api/calls";
import { Button } from "./Button";
import { downloadCsv } from "./download";
import { PinButton } from "./PinButton";

interface Props {
  /** What is saved, to finish "Save … as CSV". */
  label: string;
  fileName: string;
  /** The header first. */
  rows: () => Cell[][] | Promise<Cell[][]>;
  /** What is pinned, where a reader needs less than the CSV has. */
  pinned?: Props["rows"];
}

/** Saves a table, or pins it. */
export function CsvButton({ label, fileName, rows, pinned = rows }: Props): ReactNode {
  return (
    <div className="save-buttons">
      <Button
        variant="quiet"
        small
        icon={Download}
        aria-label={`Save ${label} as CSV`}
        onPress={async () => downloadCsv(await rows(), fileName)}
      >
        CSV
      </Button>
      <PinButton label={label} take={async () => ({ title: fileName, sheet: await pinned() })} />
    </div>
  );
}
