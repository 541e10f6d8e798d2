import { mean } from "simple-statistics";
import type { Blueprint } from "../analyses/epochs/emotions/blueprints";
import { CATEGORIES } from "../analyses/epochs/emotions/lexicon";
import type { Portrait } from "../analyses/epochs/emotions/portrait";
import { boundaryFigures } from "../analyses/epochs/tables";
import type { TestReport } from "../analyses/epochs/test-report";
import type { Timeline } from "../analyses/epochs/timeline";
import { spanLabel, yearLabel } from "../corpus/years";
import { printLine, printTable } from "./output";

export interface EpochReport {
  timeline: Timeline;
  tests?: TestReport;
  emotions?: Portrait;
}

const percent = (share: number | null | undefined, decimals = 0): string =>
  typeof share === "number" ? `${(100 * share).toFixed(decimals)}%` : "";

export function reportJson({ timeline, tests, emotions }: EpochReport): unknown {
  const named = ({ from, to, shares }: Blueprint): unknown => ({
    from,
    to,
    shares: shares && Object.fromEntries(CATEGORIES.map((name, index) => [name, shares[index]])),
  });
  const { epochs, procedure, terms, shuffled, notices } = timeline;
  return {
    boundaries: boundaryFigures(timeline),
    ...{ epochs, procedure, terms: terms.length, shuffled, notices },
    tests: tests && { spans: tests.spans, changes: tests.changes },
    emotions: emotions && {
      epochs: emotions.byEpoch.map(named),
      dates: emotions.byDate.map(named),
      accuracy: emotions.accuracy,
      notices: emotions.notices,
    },
  };
}

function printEmotions({ byEpoch, accuracy }: Portrait): void {
  printTable(
    ["emotion", ...byEpoch.map(spanLabel)],
    CATEGORIES.map((name, index) => [
      name,
      ...byEpoch.map(({ shares }) => percent(shares?.[index], 1)),
    ]),
  );
  if (accuracy)
    printLine(
      `\nHeld-out samples given to the right epoch: ${percent(mean(accuracy.squares))} by the sum of squares, ` +
        `${percent(mean(accuracy.bestGuess))} by best guess, ${percent(accuracy.randomBaseline)} at random.`,
    );
}

export function printEpochs({ timeline, tests, emotions }: EpochReport): void {
  const { epochs, terms, shuffled } = timeline;
  printTable(
    ["epoch", "words", "distinctive terms"],
    epochs.map((epoch) => [spanLabel(epoch), epoch.words, epoch.terms.slice(0, 6).join(", ")]),
  );
  if (timeline.boundaries.length > 0) {
    printLine();
    printTable(
      ["boundary", "kind", "Welch terms", "share", "runs terms", "share"],
      boundaryFigures(timeline).map((row) => [
        ...[yearLabel(row.year), row.kind],
        ...[row.welchTerms, percent(row.share), row.runsTerms, percent(row.runsShare)],
      ]),
    );
    if (shuffled)
      printLine(
        `\nOf ${terms.length} terms. With dates shuffled, ${percent(shuffled.welch.mean)} are positive under Welch's test and ${percent(shuffled.runs.mean)} under the runs test.`,
      );
  }
  if (tests) {
    printLine();
    printTable(
      ["test", "years", "result", "p", "reading"],
      tests.lines.map(({ test, years, result, p, reading }) => [
        ...[test, years, result],
        ...[p?.toPrecision(2), reading],
      ]),
    );
  }
  if (emotions) {
    printLine();
    printEmotions(emotions);
  }
}
