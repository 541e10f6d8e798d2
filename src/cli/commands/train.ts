import { type Command, InvalidArgumentError, Option } from "commander";
import { statSync } from "node:fs";
import { parse } from "node:path";
import { version } from "../../../package.json";
import { InputError } from "../../ports/input-error";
import { WorkerError } from "../../ports/worker-error";
import type { Services } from "../../study/services";
import type { TrainingRequest } from "../../study/services/training";
import { describeBackend } from "../../study/training-labels";
import { PRESETS } from "../../training/defaults";
import { isSeeded, METHOD_NAMES, METHODS } from "../../training/methods";
import { type NumericSetting, type Settings, settingsSchema } from "../../training/settings";
import { findFiles } from "../find-files";
import type { Machine } from "../machine";
import { forceOption, integer, threadsOption } from "../options";
import { printNotice, printTable } from "../output";
import { withProgress } from "../progress";
import { addReadingOptions, type ReadingOptions, readPaths } from "../reading";

interface TrainOptions extends ReadingOptions, Partial<Omit<Settings, "dimensions">> {
  out: string;
  dim?: number;
  preset?: keyof typeof PRESETS;
  backend: TrainingRequest["backend"];
  name?: string;
  threads?: number;
  launch?: string;
  resume?: boolean;
  dryRun?: boolean;
  force?: boolean;
}

/** A parser that holds a whole-number setting to the bounds of its schema. */
function bounded(setting: NumericSetting): (text: string) => number {
  const { minValue, maxValue } = settingsSchema.shape[setting];
  return integer(minValue!, maxValue!);
}

function share(text: string): number {
  const { data } = settingsSchema.shape.subsampling.safeParse(Number(text));
  if (data === undefined) throw new InvalidArgumentError("It must be above 0 and at most 1.");
  return data;
}

function givenSettings(options: TrainOptions): Partial<Settings> {
  const given = Object.entries({ ...options, dimensions: options.dim }).filter(
    ([name, value]) => name in settingsSchema.shape && value !== undefined,
  );
  return Object.fromEntries(given);
}

function clock(seconds: number): string {
  const whole = Math.ceil(seconds);
  return whole < 60 ? `${whole} s` : `${Math.floor(whole / 60)} min ${whole % 60} s`;
}

async function announce({ training }: Services, request: TrainingRequest): Promise<void> {
  const { periods, settings, backend, threads, notice, estimate } = await training.plan(request);
  if (estimate.refusal) throw new InputError(estimate.refusal);
  if (notice) printNotice(notice);
  const words = periods.reduce((sum, { tokens }) => sum + tokens, 0).toLocaleString("en");
  const megabytes = (bytes: number): string => `${Math.ceil(bytes / 1e6)} MB`;
  printNotice(
    `${words} words in ${periods.length === 1 ? "one period" : `${periods.length} periods`}. ` +
      `Method ${settings.method}, ${settings.dimensions} dimensions, minimum count ${settings.minCount}${isSeeded(settings) ? `, seed ${settings.seed}` : ""}.\n` +
      `Back end: ${describeBackend(backend, threads)}. Expect about ${clock(estimate.seconds)}, ` +
      `${megabytes(estimate.memoryBytes)} of memory and ${megabytes(estimate.storageBytes)} of storage.`,
  );
}

/** The spread of more different words than this takes more memory than training them. */
const MOST_SPREAD_WORDS = 500_000;

/** So many lost workers in a row, with no checkpoint between them, are more than bad luck. */
const ATTEMPTS = 3;

async function train({ training, study }: Services, model: string): Promise<void> {
  const saved = (): number => study.model(model).training!.history.length;
  await withProgress(async ({ onProgress }) => {
    training.watch((status) => {
      if (!status) return;
      const task = `${status.stage}, ${clock(status.secondsLeft)} left`;
      onProgress?.({ task, done: status.done });
    });
    for (let failures = 0; ;) {
      const before = saved();
      try {
        return await training.run(model);
      } catch (error) {
        failures = saved() > before ? 1 : failures + 1;
        if (!(error instanceof WorkerError) || study.host.temporary || failures === ATTEMPTS)
          throw error;
        printNotice(`${error.message} Going on from the last checkpoint.`);
      }
    }
  });
}

/** What a later run must repeat to take up this one's work. */
function termsOf(paths: string[], options: TrainOptions): string {
  const files = findFiles(paths).map(({ path, size, location }) => [
    path,
    size,
    statSync(location).mtimeMs,
  ]);
  const deciding = Object.entries(options).filter(
    ([name]) => !["out", "force", "resume", "launch"].includes(name),
  );
  return JSON.stringify({ version, options: deciding.sort(), files });
}

async function summarise({ study, models }: Services, model: string): Promise<void> {
  for (const notice of study.model(model).training!.notices) printNotice(notice);
  const periods = await models.periods(model);
  const columns = periods[0].stable === undefined ? 3 : 4;
  printTable(
    ["period", "tokens", "words with vectors", "stable into the next"].slice(0, columns),
    periods.map(({ label, tokens, vectors, stable }) =>
      [label, tokens, vectors, stable].slice(0, columns),
    ),
  );
}

export function addTrainCommand(program: Command, machine: Machine): void {
  const command = program
    .command("train")
    .description("train word vectors for each period of some dated texts, and save the study")
    .addHelpText(
      "after",
      ["\nMethods:", ...METHOD_NAMES.map((name) => `  ${name}: ${METHODS[name].summary}`)].join(
        "\n",
      ),
    )
    .argument("<path...>", "files or folders")
    .requiredOption("--out <study>", "the .wordtide file to write")
    .option("--name <name>", "of the model")
    .addOption(
      new Option("--backend <name>", "auto takes the one that a short timing finds faster")
        .choices(["auto", "wasm", "webgpu"])
        .default("auto"),
    )
    .addOption(threadsOption())
    .option(
      "--resume",
      "keep the work in STUDY.work until it is done, and go on from what is there",
    )
    .option(
      "--launch <command>",
      "start each worker with this, such as 'srun --exact -N1 -n1'; implies --resume",
    )
    .addOption(
      new Option("--dry-run", "print the settings and the estimate, and train nothing").conflicts([
        "resume",
        "launch",
      ]),
    )
    .addOption(forceOption())
    .optionsGroup("Model (what is left out follows from the texts):")
    .addOption(new Option("--method <name>", "how periods are joined").choices(METHOD_NAMES))
    .addOption(
      new Option(
        "--preset <name>",
        "a paper's settings and periods; other options override them",
      ).choices(Object.keys(PRESETS)),
    )
    .option("--dim <n>", "dimensions of a vector", bounded("dimensions"))
    .option("--min-count <n>", "uses that a word needs in a period", bounded("minCount"))
    .option("--window <n>", "words of context on each side", bounded("window"))
    .option("--negatives <n>", "negative samples for each context", bounded("negatives"))
    .option("--passes <n>", "passes over the text", bounded("passes"))
    .option("--subsampling <share>", "thin out words more frequent than this", share)
    .option("--iterations <n>", "the most soft iterations", bounded("iterations"))
    .option("--seed <n>", "the same seed gives the same vectors", bounded("seed"));

  addReadingOptions(command).action(async (paths: string[], options: TrainOptions) => {
    const { out, force, threads, backend, name, launch: launcher } = options;
    if (launcher && !threads)
      command.error("error: --launch needs --threads, the number of workers");
    await machine.reserveOutput(out, force);
    const kept =
      launcher || options.resume
        ? { folder: `${out}.work`, terms: termsOf(paths, options) }
        : undefined;
    await machine.withStudy(
      { threads, launcher, kept, name: parse(out).name },
      async (services) => {
        let model = services.study.manifest.models.at(0)?.id;
        if (model) printNotice(`Going on from the last checkpoint in ${kept!.folder}.`);
        else {
          const preset = options.preset && PRESETS[options.preset];
          await readPaths(services, paths, { period: preset?.years, ...options });
          const settings = { ...preset?.settings, ...givenSettings(options) };
          await announce(services, { settings, backend, threads, name });
          if (options.dryRun) return;
          model = await services.training.create({ settings, backend, threads, name });
        }
        await train(services, model);
        // A question about a word would otherwise count these each time.
        if ((await services.study.corpus()).counts.length <= MOST_SPREAD_WORDS)
          await services.texts.wordSpreads(model);
        await withProgress((task) => machine.saveStudy(services, out, { force, task }));
        await summarise(services, model);
        printNotice(
          `Saved ${out}, after ${clock(services.study.model(model).training!.seconds)} of training.`,
        );
      },
    );
  });
}
