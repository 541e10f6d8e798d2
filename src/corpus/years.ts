/** Both years included. */
export interface YearSpan {
  from: number;
  to: number;
}

export function midYear({ from, to }: YearSpan): number {
  return (from + to) / 2;
}

export function spanLabel({ from, to }: YearSpan): string {
  return from === to ? `${from}` : `${from}–${to}`;
}

/** A date is where its middle is. */
export function isWithin(date: YearSpan, span: Partial<YearSpan>): boolean {
  return midYear(date) >= (span.from ?? -Infinity) && midYear(date) <= (span.to ?? Infinity);
}
