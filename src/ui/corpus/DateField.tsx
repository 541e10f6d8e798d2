import type { ReactNode } from "react";
import { formatDate, parseDate } from "../../study/api/corpus";
import { TextField } from "../kit/TextField";

interface Props {
  label?: string;
  value: string;
  onChange: (value: string) => void;
  /** Shown while nothing is typed. */
  hint?: string;
}

/** Takes a date as people write it, and says how it is understood. */
export function DateField({ label = "Date", value, onChange, hint }: Props): ReactNode {
  const date = parseDate(value);
  const examples = "Write it as 1853, 1850s, 1850-1874 or 2 April 1853.";
  const said = date ? `Read as ${formatDate(date)}.` : value ? examples : (hint ?? examples);
  return <TextField label={label} value={value} onChange={onChange} hint={said} />;
}
