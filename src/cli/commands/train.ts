import { type Command, InvalidArgumentError, Option } from "commander";
import { parse } from "node:path";
import { InputError } from "../../ports/input-error";
import type { Services } from "../../study/services";
import type { TrainingRequest } from "../../study/services/training";
import { describeBackend } from "../../study/training-labels";
import { PRESETS } from "../../training/defaults";
import { isSeeded, METHOD_NAMES } from "../../training/methods";
import { type NumericSetting, type Settings, settingsSchema } from "../../training/settings";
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
  const { periods, settings, backend, threads, estimate } = await training.plan(request);
  if (estimate.refusal) throw new InputError(estimate.refusal);
  const words = periods.reduce((sum, { tokens }) => sum + tokens, 0).toLocaleString("en");
  const megabytes = (bytes: number): string => `${Math.ceil(bytes / 1e6)} MB`;
  printNotice(
    `${words} words in ${periods.length === 1 ? "one period" : `${periods.length} periods`}. ` +
      `Method ${settings.method}, ${settings.dimensions} dimensions, minimum count ${settings.minCount}${isSeeded(settings) ? `, seed ${settings.seed}` : ""}.\n` +
      `Back end: ${describeBackend(backend, threads)}. Expect about ${clock(estimate.seconds)}, ` +
      `${megabytes(estimate.memoryBytes)} of memory and ${megabytes(estimate.storageBytes)} of storage.`,
  );
}

async function train({ training }: Services, request: TrainingRequest): Promise<string> {
  const model = await training.create(request);
  await withProgress(({ onProgress }) => {
    training.watch((status) => {
      if (!status) return;
      const task = `${status.stage}, ${clock(status.secondsLeft)} left`;
      onProgress?.({ task, done: status.done });
    });
    return training.run(model);
  });
  return model;
}

async function summarise({ study, models }: Services, model: string): Promise<void> {
  for (const notice of study.model(model).training!.notices) printNotice(notice);
  const periods = await models.periods(model);
  printTable(
    ["period", "tokens", "words with vectors", "stable into the next"],
    periods.map(({ label, tokens, vectors, stable }) => [label, tokens, vectors, stable]),
  );
}

export function addTrainCommand(program: Command, machine: Machine): void {
  const command = program
    .command("train")
    .description("train word vectors for each period of some dated texts, and save the study")
    .argument("<path...>", "files or folders")
    .requiredOption("--out <study>", "the .wordtide file to write")
    .option("--name <name>", "of the model")
    .addOption(
      new Option("--backend <name>", "auto takes WebGPU on a graphics card, else WebAssembly")
        .choices(["auto", "wasm", "webgpu"])
        .default("auto"),
    )
    .addOption(threadsOption())
    .option("--dry-run", "print the settings and the estimate, and train nothing")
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
    const { out, force, threads, backend, name } = options;
    await machine.reserveOutput(out, force);
    await machine.withStudy({ threads, name: parse(out).name }, async (services) => {
      const preset = options.preset && PRESETS[options.preset];
      await readPaths(services, paths, { period: preset?.years, ...options });
      const request = {
        settings: { ...preset?.settings, ...givenSettings(options) },
        backend,
        name,
      };
      await announce(services, request);
      if (options.dryRun) return;
      const model = await train(services, request);
      await machine.saveStudy(services, out, { force });
      await summarise(services, model);
      printNotice(
        `Saved ${out}, after ${clock(services.study.model(model).training!.seconds)} of training.`,
      );
    });
  });
}
