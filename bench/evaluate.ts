// How good the vectors and the dating are: npm run evaluate -- --help
import { Command, Option } from "commander";
import { availableParallelism } from "node:os";
import { basename, join } from "node:path";
import { mean } from "simple-statistics";
import { bandFor } from "../src/analyses/dating/accuracy";
import type { Classifier } from "../src/analyses/dating/dating";
import { integer } from "../src/cli/options";
import { readPaths } from "../src/cli/reading";
import type { Corpus } from "../src/corpus/corpus";
import { divide } from "../src/corpus/periods";
import type { Embedding } from "../src/model/embedding";
import { withStudy } from "../src/platform/node/studies";
import type { Services } from "../src/study/services";
import { DEFAULT_METHOD, METHOD_NAMES } from "../src/training/methods";
import {
  type HeldOutYears,
  holdOutYears,
  type Outcome,
  PASSAGE_WORDS,
  type Sample,
  scoreOutcomes,
} from "./evaluation/held-out-years";
import { trainLiteral } from "./evaluation/literal";
import { printMarkdown, share } from "./evaluation/markdown";
import { readSwaps, scorePlanted } from "./evaluation/planted";
import { type Answers, GRAINS, readItems, scoreAnswers } from "./evaluation/semeval";
import { commonestClass, forest, frequencies, tfidf } from "./evaluation/semeval-daters";
import { trainGensim } from "./gensim";
import { readRatings, scorePeriods } from "./men";

const METHODS = [...METHOD_NAMES, "literal"] as const;
const GENSIM = "gensim + Procrustes";

const program = new Command("npm run evaluate --")
  .description("Prints a table for each kind of data that it is given.")
  .option("--planted <folder...>", "each with corpus/ and truth.csv; scores are averaged")
  .option("--corpus <folder>", "real texts, whose vectors are scored on MEN and SemEval")
  .option("--men <file>", "the MEN ratings")
  .option("--semeval <file>", "the gold file of SemEval-2015 Task 7, subtask 2")
  .option(
    "--held-out <folder...>",
    "each of YEAR.txt.gz, of which every fifth is held out and dated",
  )
  .option("--no-forest", "spare the held-out years the training of vectors")
  .option("--python <program>", "with gensim and scikit-learn, to run the peers too")
  .addOption(new Option("--methods <name...>", "only these").choices(METHODS).default(METHODS))
  .option("--threads <n>", "worker threads", integer(1), availableParallelism())
  .parse();
const options = program.opts<{
  planted?: string[];
  corpus?: string;
  men?: string;
  semeval?: string;
  heldOut?: string[];
  forest: boolean;
  python?: string;
  methods: (typeof METHODS)[number][];
  threads: number;
}>();
const { python, threads } = options;
if (!options.planted && !options.semeval && !options.heldOut && !(options.corpus && options.men))
  program.help({ error: true });
const ratings = options.men ? await readRatings(options.men) : undefined;
const items = options.semeval ? await readItems(options.semeval) : undefined;

async function train(
  { training, study }: Services,
  method: (typeof METHODS)[number] = DEFAULT_METHOD,
): Promise<Embedding> {
  if (method === "literal") return trainLiteral(study);
  const model = await training.create({ settings: { method }, backend: "wasm" });
  await training.run(model);
  return study.embedding(model);
}

/** Trains each method with the defaults for the corpus, and gensim with those of `align`. */
function eachMethod(
  folder: string,
  score: (name: string, embedding: Embedding, corpus: Corpus) => Promise<void> | void,
): Promise<void> {
  return withStudy({ threads }, async (services) => {
    const { study, training } = services;
    await readPaths(services, [folder], {});
    const corpus = await study.corpus();
    for (const method of options.methods) {
      console.error(`Training ${method} on ${folder}`);
      await score(`\`${method}\``, await train(services, method), corpus);
    }
    if (!python) return;
    const { settings } = await training.plan({ settings: { method: "align" } });
    console.error(`Training gensim on ${folder} with ${JSON.stringify(settings)}`);
    const periods = divide(corpus, study.manifest.division);
    const job = { python, store: study.store, corpus, periods, settings, threads };
    await score(GENSIM, (await trainGensim(job)).embedding, corpus);
  });
}

async function evaluatePlanted(folders: string[]): Promise<void> {
  const runs = new Map<string, number[][]>();
  for (const folder of folders) {
    const swaps = await readSwaps(folder);
    await eachMethod(join(folder, "corpus"), (name, embedding) => {
      const { self, partner, top100, drift } = scorePlanted(swaps, embedding);
      const men = ratings ? [scorePeriods(ratings, embedding).correlation] : [];
      const scores = [self, partner, top100, drift, ...men];
      console.error(`${name}: ${scores.join(" ")}`);
      runs.set(name, [...(runs.get(name) ?? []), scores]);
    });
  }
  const columns = ["Self", "Partner", "Top 100", "Drift", ...(ratings ? ["MEN"] : [])];
  const rows = [...runs].map(([name, scores]) => [
    name,
    ...columns.map((title, column) => {
      const values = scores.map((run) => run[column]);
      const show = (value: number): string => share(value, title === "Top 100" ? 0 : 3);
      const range = ` (${show(Math.min(...values))}–${show(Math.max(...values))})`;
      return show(mean(values)) + (values.length > 1 ? range : "");
    }),
  ]);
  const names = folders.map((folder) => basename(folder)).join(", ");
  printMarkdown(`Planted changes: ${names}`, ["Method", ...columns], rows);
}

function semevalCells(answers: Answers): string[] {
  return scoreAnswers(items!, answers).map(
    ({ precision, score }) => `${share(precision)}; ${share(score)}`,
  );
}

async function evaluateVectors(folder: string): Promise<void> {
  const rows: string[][] = [];
  await eachMethod(folder, async (name, embedding, corpus) => {
    const men = ratings && scorePeriods(ratings, embedding);
    rows.push([
      name,
      ...(men ? [share(men.correlation), men.pairs.toFixed(0)] : []),
      ...(items ? semevalCells(await forest(items, corpus, embedding)) : []),
    ]);
    console.error(rows.at(-1)!.join(" "));
  });
  const header = ["Method", ...(ratings ? ["MEN", "Pairs"] : []), ...(items ? GRAINS : [])];
  printMarkdown(`Vectors of ${basename(folder)}: MEN, and SemEval by the forest`, header, rows);
}

async function evaluateSemeval(all: NonNullable<typeof items>): Promise<void> {
  const rows = [["Commonest class", ...semevalCells(await commonestClass(all))]];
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

if (options.planted) await evaluatePlanted(options.planted);
if (options.corpus && (ratings || items)) await evaluateVectors(options.corpus);
if (items) await evaluateSemeval(items);
const splits = new Map<string, HeldOutYears>();
for (const folder of options.heldOut ?? []) splits.set(folder, await holdOutYears(folder));
for (const folder of splits.keys()) await evaluateHeldOut(folder, splits);
