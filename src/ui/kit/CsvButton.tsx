import { Download } from "lucide-react";
import type { ReactNode } from "react";
import type { Cell } from "../../study/api/calls";
import { Button } from "./Button";
import { downloadCsv } from "./download";

interface Props {
  /** What is saved, to finish "Save … as CSV". */
  label: string;
  fileName: string;
  /** The header first. */
  rows: () => Cell[][] | Promise<Cell[][]>;
}

export function CsvButton({ label, fileName, rows }: Props): ReactNode {
  return (
    <Button
      variant="quiet"
      small
      icon={Download}
      aria-label={`Save ${label} as CSV`}
      onPress={async () => downloadCsv(await rows(), fileName)}
    >
      CSV
    </Button>
  );
}
