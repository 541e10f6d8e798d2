import { yearLabel } from "../../corpus/years";
import type { Analysis } from "./analysis";
import { FEWEST_DATES, FEWEST_TERMS } from "./boundaries/abruptness";
import { SHORTEST_EPOCH } from "./boundaries/joint";
import { mostTermsChange } from "./boundaries/paper";
import { FEWEST_USES, isRare } from "./boundaries/profiles";
import type { TermTable } from "./term-table";

function whyNoBoundary({ dates, coarse }: TermTable, { procedure, options }: Analysis): string {
  if (procedure === "paper") return "No span of 20 years or more meets the paper's two conditions.";
  if (dates.length === 1) return "All the texts have one date, so there is nothing to divide.";
  if (!coarse && dates.length < 2 * SHORTEST_EPOCH)
    return `An epoch needs ${SHORTEST_EPOCH} years with text, and there are only ${dates.length} in all.`;
  return options.length === 1
    ? "No boundary was found: the texts divide no better in their true order than shuffled."
    : "The order of the texts matters, but no boundary is strong enough to stand by itself.";
}

function whatIsUntested(table: TermTable, { abruptness }: Analysis, cuts: number[]): string[] {
  if (table.coarse)
    return [
      "The dates are too far apart to tell a sudden change from a slow one, so boundaries can only " +
        "fall between them, and the tests compare parts of each date's text. Dates by year would " +
        "place each boundary within a year or two, and show which are breaks.",
    ];
  if (cuts.length === 0) return [];
  if (!abruptness)
    return [
      table.dates.length < FEWEST_DATES
        ? `Telling a break from a gradual change takes ${FEWEST_DATES} years with text, so these boundaries are untested.`
        : `Telling a break from a gradual change takes ${FEWEST_TERMS} terms or more, so these boundaries are untested. The division as a whole was still tested against shuffled dates.`,
    ];
  const years = cuts.filter((d) => abruptness.scores[d] === null).map((d) => table.dates[d].from);
  return years.length > 0
    ? [
        `At ${years.map(yearLabel).join(", ")} the texts are too thin or too far apart to tell if the change was sudden.`,
      ]
    : [];
}

/** The first few terms, to end a sentence. */
export function someOf(terms: string[]): string {
  return `${terms.slice(0, 12).join(", ")}${terms.length > 12 ? "…" : "."}`;
}

/** What a reader must know before quoting a timeline. */
export function caveatsOf(table: TermTable, analysis: Analysis, cuts: number[]): string[] {
  const supported = analysis.options[analysis.supported].length;
  const caveats = supported === 0 ? [whyNoBoundary(table, analysis)] : [];
  if (cuts.length > supported)
    caveats.push(
      `These are ${cuts.length + 1} epochs, where the evidence supports ${supported + 1}. The extra boundaries are the best available, but weak.`,
    );
  if (analysis.procedure === "paper") {
    const tested = analysis.positives.filter(Boolean);
    const passing = tested.filter((positives) => mostTermsChange(positives, table.terms.length));
    if (passing.length > tested.length / 2)
      caveats.push(
        `The paper's rule, that over half the terms change, holds at ${passing.length} of the ${tested.length} dates tested. Steady drift is enough to meet it, so these boundaries depend mostly on where the texts begin.`,
      );
  }
  const rare = table.terms.filter((_, term) => isRare(table, term));
  if (rare.length > 0 && analysis.procedure === "joint")
    caveats.push(
      `Used under ${FEWEST_USES} times, and so placing no boundary (${rare.length}): ${someOf(rare)}`,
    );
  return [...caveats, ...whatIsUntested(table, analysis, cuts)];
}
