import { ROBUSTNESS_METHOD } from "../../analyses/change/robustness";
import { describeOrigin, type OwnFacet } from "../../corpus/own-facets";
import { list, named, quoted } from "./prose";

const MOST_MEMBERS = 12;

const suggested = (finder: string): string =>
  `Suggested senses are groups of uses that were found by ${finder}, and that no coder has checked. Their shares have 90% intervals that take documents as the unit.`;

/** By the command that repeats the analysis, or the way in which it suggests senses. */
const METHODS = new Map([
  ["senses", suggested("spectral clustering of their contexts")],
  ["scan", suggested("SCAN (Frermann and Lapata, 2016)")],
  [
    "groups",
    "Groups were compared within each period that has both, by the distance between their average uses with sampling noise taken out, and a 95% interval. A difference was tested by permuting within periods, and convergence by the slope of a line through the squared distances. Each comparison was repeated without each of its largest members.",
  ],
  [
    "axis",
    "An axis runs between the means of its poles' vectors, averaged over all periods. Each use was placed on it by the ten words on each side, in standard deviations from the average passage; emotions are the shares of those words in each category of a lexicon. Bands are 90% intervals by the jackknife over documents, and a word's trend was tested against that of the texts as a whole.",
  ],
  [
    "new-words",
    "New, lost, rising and falling words were found by the clearest step in each word's frequency between the periods before a date and those from it on. They are ranked by the ratio of the two frequencies less three standard errors, which allow for uses coming in bursts, and are listed at a false discovery rate of 0.05.",
  ],
  ["robustness", ROBUSTNESS_METHOD],
]);

export function describeFindings(commands: string[]): string[] {
  return [...METHODS].flatMap(([command, method]) => (commands.includes(command) ? method : []));
}

export function describeOwnFacet({ name, origin, groups }: OwnFacet): string {
  const each = groups.map(
    ({ name, members }) => name + named({ count: members.length, names: members }, MOST_MEMBERS),
  );
  const into = each.length > 0 ? `, into ${list(each)}` : "";
  return `Documents were grouped as ${quoted(name)} by ${describeOrigin(origin)}${into}.`;
}
