/** Both years included. Years BC are negative: 44 BC is -44, and no text has the year 0. */
export interface YearSpan {
  from: number;
  to: number;
}

export function midYear({ from, to }: YearSpan): number {
  return (from + to) / 2;
}

/** "1853", "AD 79" or "44 BC". */
export function yearLabel(year: number): string {
  return year < 0 ? `${-year} BC` : year < 100 ? `AD ${year || 1}` : `${year}`;
}

export function spanLabel({ from, to }: YearSpan): string {
  const [first, last] = [yearLabel(from), yearLabel(from < 0 ? to || -1 : to)];
  if (first === last) return first;
  return from >= 0 ? `${first}–${to}` : to <= 0 ? `${-from}–${last}` : `${first}–AD ${to}`;
}

/** A date is where its middle is. */
export function isWithin(date: YearSpan, span: Partial<YearSpan>): boolean {
  return midYear(date) >= (span.from ?? -Infinity) && midYear(date) <= (span.to ?? Infinity);
}
