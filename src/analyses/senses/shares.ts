import { sum } from "simple-statistics";
import { groupBy, range } from "../../numeric/indices";
import { wilson } from "../../numeric/statistics/proportions";

/** A period's shares are corrected once it has this many clear random codes. */
export const FEWEST_CODES = 3;
/** The model is taken to be of no help as firmly as this many codes would show it. */
const DISTRUST = 5;

/** A use that was read. Senses are places in the inventory. */
export interface Case {
  document: number;
  /** Its code, or else the guess. */
  sense: number;
  /** By sense, without regard to its own code. */
  probabilities: number[];
  /** Only a `random` code corrects the shares. A `taught` one counts for itself alone. */
  coded?: "random" | "taught";
}

export interface Share {
  share: number;
  /** Its 90% interval. */
  low: number;
  high: number;
  /** How many independent uses it is worth. */
  worth: number;
  /** Whether random codes stand behind it. If not, the interval leaves out the model's mistakes. */
  corrected: boolean;
}

const average = (values: number[]): number => sum(values) / values.length;
const randomOf = (cases: Case[]): Case[] => cases.filter(({ coded }) => coded === "random");

/** How many times less some uses are worth for coming from the same documents. */
function designEffect(cases: Case[], sense: number): number {
  const hits = (some: Case[]): number => some.filter((one) => one.sense === sense).length;
  const share = hits(cases) / cases.length;
  const documents = [...groupBy(cases, ({ document }) => document).values()];
  // Kish's bound: the uses of a document all alike.
  const most = sum(documents.map(({ length }) => length * length)) / cases.length;
  const spread = sum(documents.map((own) => (hits(own) - share * own.length) ** 2));
  const seen = share > 0 && share < 1 ? spread / (cases.length * share * (1 - share)) : 1;
  // A few documents cannot show how much they differ.
  const trust = (documents.length - 1) / (documents.length + 1);
  return Math.max(
    1,
    Math.min(
      most,
      (trust * seen * documents.length) / Math.max(1, documents.length - 1) + (1 - trust) * most,
    ),
  );
}

/** How far to lean on the model for one sense, and the share of the codes' variance that it leaves. */
function powerOf(periods: Case[][], sense: number): { lean: number; left: number } {
  let [codes, guesses, both, freedom] = [0, 0, 0, 0];
  for (const drawn of periods.map(randomOf).filter(({ length }) => length > 1)) {
    const pairs = drawn.map((one) => [Number(one.sense === sense), one.probabilities[sense]]);
    const [code, guess] = [0, 1].map((side) => average(pairs.map((pair) => pair[side])));
    for (const [y, f] of pairs) {
      codes += (y - code) ** 2;
      guesses += (f - guess) ** 2;
      both += (y - code) * (f - guess);
    }
    freedom += drawn.length - 1;
  }
  if (codes === 0 || guesses < 1e-9) return { lean: 0, left: 1 };
  const lean = Math.max(0, Math.min(1, both / guesses));
  const left = (codes - 2 * lean * both + lean * lean * guesses) / codes;
  return { lean, left: (freedom * left + DISTRUST) / (freedom + DISTRUST - 1) };
}

/**
 * By sense and period: the share of the uses, null where there are none. Random codes correct the
 * model's shares by prediction-powered inference (Angelopoulos and others, 2023), with its weight
 * tuned to the codes. `more` gives the intervals that so many more codes a period would.
 */
export function sharesOf(periods: Case[][], senses: number, more = 0): (Share | null)[][] {
  const powers = range(0, senses).map((sense) => powerOf(periods, sense));
  const byPeriod = periods.map((cases) => {
    if (cases.length === 0) return null;
    const drawn = randomOf(cases);
    const rest = cases.filter(({ coded }) => coded !== "taught");
    const corrected = drawn.length >= Math.min(FEWEST_CODES, rest.length);
    const counts = powers.map(({ lean }, sense) => {
      const hits = (some: Case[]): number => some.filter((one) => one.sense === sense).length;
      if (!corrected || rest.length === 0) return hits(cases);
      const guess = (some: Case[]): number =>
        average(some.map(({ probabilities }) => probabilities[sense]));
      const share = hits(drawn) / drawn.length + lean * (guess(rest) - guess(drawn));
      return hits(cases) - hits(rest) + rest.length * Math.max(0, Math.min(1, share));
    });
    return counts.map((count, sense): Share => {
      const share = count / (sum(counts) || 1);
      const codes = Math.min(rest.length, drawn.length + more);
      const unread =
        corrected && codes > 0
          ? (1 / codes - 1 / rest.length) * (rest.length / cases.length) ** 2
          : 0;
      const worth =
        1 / (designEffect(cases, sense) / cases.length + Math.min(1, powers[sense].left) * unread);
      return { share, ...wilson(share, worth), worth, corrected };
    });
  });
  return powers.map((_, sense) => byPeriod.map((shares) => shares?.[sense] ?? null));
}

/** A sense is away while its share is under this, and under a third of what it is otherwise. */
const AWAY = 0.2;
/** Standard errors: wide, since every period is tried. */
const CERTAIN = 2.5;

/** The first period of a sense that came, and the last of one that went. */
export interface Timing {
  arrives?: number;
  departs?: number;
}

function pooled(shares: Share[]): { share: number; worth: number; fit: number } {
  const worth = sum(shares.map((one) => one.worth));
  const share = sum(shares.map((one) => one.worth * one.share)) / worth;
  const entropy = (p: number): number => (p > 0 ? p * Math.log(p) : 0);
  return { share, worth, fit: worth * (entropy(share) + entropy(1 - share)) };
}

/** The first period after the likeliest rise from nearly nothing, if the evidence holds one. */
function riseIn(shares: (Share | null)[]): number | undefined {
  const known = shares.flatMap((share, period) => (share ? [{ ...share, period }] : []));
  let best: { cut: number; fit: number } | undefined;
  for (let cut = 1; cut < known.length; cut++) {
    const before = pooled(known.slice(0, cut));
    // It may go again, so every end of its time is tried.
    for (let end = cut + 1; end <= known.length; end++) {
      const during = pooled(known.slice(cut, end));
      const [was, is] = [before, during].map(({ share, worth }) => wilson(share, worth, CERTAIN));
      if (before.share > Math.min(AWAY, during.share / 3) || was.high >= is.low) continue;
      const fit =
        before.fit +
        during.fit +
        (end < known.length ? pooled(known.slice(end)).fit - CERTAIN ** 2 : 0);
      if (!best || fit > best.fit) best = { cut, fit };
    }
  }
  if (!best) return;
  // A sense that grows has arrived once it is clearly there, and not only at its steepest.
  let { cut } = best;
  for (; cut > 1; cut--) {
    const { share, worth } = pooled(known.slice(0, cut - 1));
    if (known[cut - 1].low <= wilson(share, worth).high || known[cut - 1].share < 3 * share) break;
  }
  return known[cut].period;
}

export function timingOf(shares: (Share | null)[]): Timing {
  const fall = riseIn(shares.toReversed());
  return {
    arrives: riseIn(shares),
    departs: fall === undefined ? undefined : shares.length - 1 - fall,
  };
}
