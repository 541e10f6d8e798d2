// Yao and others' objective, over the periods with PPMI matrices Y, vectors U and context vectors W:
//   ½ Σ ‖Y − U Wᵀ‖² + γ ‖U − W‖² + λ (‖U‖² + ‖W‖²) + τ (‖U − U before‖² + ‖W − W before‖²)
// A word has rows only where it has the minimum count, so "before" is the last period that has it.
import { sum } from "simple-statistics";
import type { RidgeTask } from "../../../numeric/ridge-factor";
import { addStretch, dot, squaredGap } from "../../../numeric/vectors";
import type { WordCounts } from "../../vocabulary";

/**
 * That of a period of some 800,000 words. The paper's weights shrink with smaller matrices, or they
 * would outweigh the text, and no word could change.
 */
const FULL_NORM = 1000;

/** Each period's padded rows. */
export type Factor = Float32Array[];

/** By row of one period: the period and row that it is tied to, or -1. */
interface Links {
  period: Int32Array;
  row: Int32Array;
}

function linksBack(periods: readonly WordCounts[], order: number[]): Links[] {
  const size =
    1 + Math.max(...periods.map(({ words }) => words.reduce((a, b) => Math.max(a, b), 0)));
  const last = { period: new Int32Array(size).fill(-1), row: new Int32Array(size) };
  const links: Links[] = [];
  for (const period of order) {
    const { words } = periods[period];
    links[period] = {
      period: words.map((word) => last.period[word]),
      row: words.map((word) => last.row[word]),
    };
    words.forEach((word, row) => {
      last.period[word] = period;
      last.row[word] = row;
    });
  }
  return links;
}

export class Objective {
  private readonly weights: Record<"lambda" | "tau" | "gamma", number>;
  private readonly before: Links[];
  private readonly after: Links[];

  constructor(
    periods: readonly WordCounts[],
    /** Each period's middle. */
    private readonly years: number[],
    private readonly stride: number,
    /** The root mean square of the matrices' norms. */
    norm: number,
  ) {
    const scale = Math.min(1, norm / FULL_NORM);
    this.weights = { lambda: 10 * scale, tau: 50 * scale, gamma: 50 * scale };
    const order = periods.map((_, period) => period);
    this.before = linksBack(periods, order);
    this.after = linksBack(periods, order.toReversed());
  }

  /**
   * The best rows of one factor in one period, while all else is held still. The objective falls even
   * when all periods take theirs at once, since Jacobi's step descends on ties between pairs.
   */
  stepOf(period: number, own: Factor, other: Factor): RidgeTask {
    const { stride } = this;
    const { lambda, gamma } = this.weights;
    const ties = this.tiesOf(period);
    const held = other[period];
    const pull = new Float32Array(held.length);
    addStretch(pull, 0, held, 0, held.length, gamma);
    const ridges = new Float32Array(held.length / stride).fill(lambda + gamma);
    for (const links of [this.before[period], this.after[period]])
      links.period.forEach((tied, row) => {
        if (tied < 0) return;
        addStretch(pull, row * stride, own[tied], links.row[row] * stride, stride, ties[tied]);
        ridges[row] += ties[tied];
      });
    return { stride, other: held, pull, ridges };
  }

  /** Twice the objective, less its first term. */
  penalty(words: Factor, contexts: Factor): number {
    const { stride } = this;
    const { lambda, gamma } = this.weights;
    return sum(
      this.before.map((links, period) => {
        const [u, w] = [words[period], contexts[period]];
        const ties = this.tiesOf(period);
        let total = lambda * (dot(u, u) + dot(w, w)) + gamma * squaredGap(u, 0, w, 0, u.length);
        for (let row = 0; row < links.period.length; row++) {
          const tied = links.period[row];
          if (tied < 0) continue;
          const [at, to] = [links.row[row] * stride, row * stride];
          total += ties[tied] * squaredGap(u, to, words[tied], at, stride);
          total += ties[tied] * squaredGap(w, to, contexts[tied], at, stride);
        }
        return total;
      }),
    );
  }

  /**
   * The weight of a tie to each period: τ across a decade, and half for each fourfold of time. It goes
   * by whole halvings, since each distinct weight costs the inverse of a matrix.
   */
  private tiesOf(period: number): number[] {
    const decades = this.years.map((year) => Math.abs(year - this.years[period]) / 10);
    return decades.map((gap) => this.weights.tau / 2 ** Math.round(Math.log2(gap) / 2));
  }
}
