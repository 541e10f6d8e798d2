import type { ReactNode } from "react";
import { useReadOnly } from "./study-context";

/** Holds controls that change the study. They are disabled while another tab has it. */
export function Editing({ children }: { children: ReactNode }): ReactNode {
  return useReadOnly() ? (
    <fieldset disabled className="read-only">
      {children}
    </fieldset>
  ) : (
    children
  );
}
