import type { ReactNode } from "react";
import { Select } from "../kit/Choices";

interface Props {
  /** Those that may name authors. */
  facets: string[];
  value?: string;
  onChange: (unit?: string) => void;
}

/** Lets authors stand in for documents, so that one author's habit does not pass for a finding. */
export function UnitPicker({ facets, value, onChange }: Props): ReactNode {
  const offered = [...new Set([...facets, ...(value === undefined ? [] : [value])])];
  if (offered.length === 0) return null;
  return (
    <Select
      label="Unit of the test"
      options={[
        { value: "", label: "Each document" },
        ...offered.map((facet) => ({ value: facet, label: `Each ${facet}` })),
      ]}
      value={value ?? ""}
      onChange={(unit) => onChange(unit || undefined)}
    />
  );
}
