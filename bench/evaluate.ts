// How good the dating is: npm run evaluate -- --help
import { Command } from "commander";
import { availableParallelism } from "node:os";
import { basename } from "node:path";
import { bandFor } from "../src/analyses/dating/accuracy";
import type { Classifier } from "../src/analyses/dating/dating";
import { integer } from "../src/cli/options";
import { readPaths } from "../src/cli/reading";
import { withStudy } from "../src/platform/node/studies";
import type { Services } from "../src/study/services";
import {
  type HeldOutYears,
  holdOutYears,
  type Outcome,
  PASSAGE_WORDS,
  type Sample,
  scoreOutcomes,
} from "./evaluation/held-out-years";
import { printMarkdown, share } from "./evaluation/markdown";
import { type Answers, GRAINS, readItems, scoreAnswers } from "./evaluation/semeval";
import { commonestClass, forest, frequencies, tfidf } from "./evaluation/semeval-daters";

const program = new Command("npm run evaluate --")
  .description("Prints a table for each kind of data that it is given.")
  .option("--corpus <folder>", "real texts, whose vectors the forest uses on SemEval")
  .option("--semeval <file>", "the gold file of SemEval-2015 Task 7, subtask 2")
  .option(
    "--held-out <folder...>",
    "each of YEAR.txt.gz, of which every fifth is held out and dated",
  )
  .option("--no-forest", "spare the held-out years the training of vectors")
  .option("--python <program>", "with scikit-learn, to run the peer too")
  .option("--threads <n>", "worker threads", integer(1), availableParallelism())
  .parse();
const options = program.opts<{
  corpus?: string;
  semeval?: string;
  heldOut?: string[];
  forest: boolean;
  python?: string;
  threads: number;
}>();
const { python, threads } = options;
if (!options.semeval && !options.heldOut) program.help({ error: true });
const items = options.semeval ? await readItems(options.semeval) : undefined;

async function train({ training }: Services): Promise<string> {
  const model = await training.create({ backend: "wasm" });
  await training.run(model);
  return model;
}

function semevalCells(answers: Answers): string[] {
  return scoreAnswers(items!, answers).map(
    ({ precision, score }) => `${share(precision)}; ${share(score)}`,
  );
}

async function evaluateSemeval(all: NonNullable<typeof items>): Promise<void> {
  const rows = [["Commonest class", ...semevalCells(await commonestClass(all))]];
  if (options.corpus)
    await withStudy({ threads }, async (services) => {
      await readPaths(services, [options.corpus!], {});
      const { study } = services;
      const embedding = await study.embedding(await train(services));
      rows.push(["Forest", ...semevalCells(await forest(all, await study.corpus(), embedding))]);
    });
  if (python)
    rows.push(["TF-IDF + logistic regression", ...semevalCells(await tfidf(all, python))]);
  rows.push(["Word frequencies (the default)", ...semevalCells(await frequencies(all))]);
  const title = `SemEval's ${all.length} test items in five folds, which is not the paper's setting`;
  printMarkdown(title, ["Precision; score", ...GRAINS], rows);
}

async function evaluateHeldOut(folder: string, all: Map<string, HeldOutYears>): Promise<void> {
  const { training, documents, passages } = all.get(folder)!;
  const kinds: Record<string, Sample[]> = {
    Documents: documents,
    [`${PASSAGE_WORDS} words`]: passages,
  };
  const years = training.map(({ path }) => parseInt(path));
  for (const [other, split] of all) {
    const foreign = split.passages.filter(({ year }) => year >= years[0] && year <= years.at(-1)!);
    if (other !== folder && foreign.length > 0)
      kinds[`${foreign.length} passages of ${basename(other)}`] = foreign;
  }
  const classifiers: Classifier[] = options.forest ? ["frequencies", "forest"] : ["frequencies"];
  const rows: string[][] = [];
  await withStudy({ threads }, async (services) => {
    await services.corpus.add(training);
    if (options.forest) await train(services);
    for (const classifier of classifiers)
      for (const [kind, samples] of Object.entries(kinds)) {
        const outcomes: Outcome[] = [];
        for (const { year, text } of samples)
          outcomes.push({ year, dating: await services.dating.date(text, { classifier }) });
        const { error, guessError, right, confidence, coverage, warned } = scoreOutcomes(outcomes);
        const shares = [right, confidence, coverage, warned].map((value) => share(value, 2));
        rows.push([`\`${classifier}\``, kind, error.toFixed(1), guessError.toFixed(1), ...shares]);
      }
    const stated = bandFor(await services.dating.accuracy(), PASSAGE_WORDS)!;
    rows.push([
      "As the page states it",
      `${stated.shortest}–${stated.longest} words`,
      ...[stated.meanError, stated.guess.meanError].map((value) => value.toFixed(1)),
      ...[stated.rightPeriod, stated.confidence, stated.coverage].map((value) => share(value, 2)),
      "",
    ]);
  });
  printMarkdown(
    `Held-out years of ${basename(folder)}: ${documents.length} documents`,
    [
      "Classifier",
      "Text",
      "Mean error",
      "Constant guess",
      "Right decade",
      "Confidence",
      "In range",
      "Warned",
    ],
    rows,
  );
}

if (items) await evaluateSemeval(items);
const splits = new Map<string, HeldOutYears>();
for (const folder of options.heldOut ?? []) splits.set(folder, await holdOutYears(folder));
for (const folder of splits.keys()) await evaluateHeldOut(folder, splits);
