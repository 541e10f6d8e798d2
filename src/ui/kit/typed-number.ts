import { parseYear, yearLabel } from "../../study/api/corpus";

export interface NumberRange {
  min?: number;
  max?: number;
  /** Allows fractions, as 0.00001, 0,00001 or 1e-5. */
  fractions?: boolean;
  /** Takes years, such as 1914 or 44 BC. */
  years?: boolean;
}

/** Undefined unless the whole text is one number within the range. Nothing is rounded or clamped. */
export function parseNumber(typed: string, range: NumberRange): number | undefined {
  const { min = Number.MIN_SAFE_INTEGER, max = Number.MAX_SAFE_INTEGER, fractions } = range;
  const text = typed.normalize("NFKC").trim().replaceAll("−", "-");
  // In a whole number, a point or a comma could as well be meant to mark thousands.
  const form = fractions ? /^[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?$/i : /^[-+]?\d+$/;
  const value = range.years
    ? (parseYear(text) ?? NaN)
    : form.test(text)
      ? Number(text.replace(",", "."))
      : NaN;
  return value >= min && value <= max ? value : undefined;
}

export function describeRange({ min, max, fractions, years }: NumberRange): string {
  if (years && min !== undefined) return `a year from ${yearLabel(min)} on`;
  if (years)
    return max === undefined ? "a year, such as 1914 or 44 BC" : `a year up to ${yearLabel(max)}`;
  const kind = fractions ? "a number" : "a whole number";
  const capped = max !== undefined && max < Number.MAX_SAFE_INTEGER;
  if (min === undefined) return capped ? `${kind} up to ${max}` : kind;
  return capped ? `${kind} from ${min} to ${max}` : `${kind} of ${min} or more`;
}
