// The epoch timeline against known answers and nulls. Exits with 1 if a target is missed.
//   node scripts/run.js bench/epochs.ts [--runs 100] [--skip-simulations] [--unchanged FOLDER]… [CORPUS…]
// A CORPUS is a folder of dated texts, and an --unchanged FOLDER one in which nothing changes.
import { basename } from "node:path";
import { parseArgs } from "node:util";
import { mean } from "simple-statistics";
import { PROCESSES, simulatedTable } from "../src/analyses/epochs/simulation";
import type { Boundary } from "../src/analyses/epochs/timeline";
import { readPaths } from "../src/cli/reading";
import { range } from "../src/numeric/indices";
import { seededRandom } from "../src/numeric/random";
import { withStudy } from "../src/platform/node/studies";
import type { Services } from "../src/study/services";
import { asDecadeFiles, boundariesOf, dealt, passageTable, shuffledYears } from "./epoch-nulls";

const SAMPLE = "src/corpus/generated/state-of-the-union.zip";
const SIMULATED = { terms: 750, years: 100 };

type Found = Pick<Boundary, "year" | "kind">[];

/** By the corpus's name: spans of years that history says hold a boundary. */
const KNOWN: Record<string, { from: number; to: number; kind?: "break" }[]> = {
  [basename(SAMPLE)]: [
    { from: 1866, to: 1870 },
    { from: 1933, to: 1940 },
    { from: 1981, to: 1985 },
  ],
  presidents: [{ from: 1913, to: 1921 }],
  "prime-ministers": [
    { from: 1995, to: 1997, kind: "break" },
    { from: 2007, to: 2009, kind: "break" },
  ],
};

const { values: options, positionals: corpora } = parseArgs({
  allowPositionals: true,
  options: {
    runs: { type: "string", default: "100" },
    "skip-simulations": { type: "boolean" },
    unchanged: { type: "string", multiple: true, default: [] },
  },
});
const runs = Number(options.runs);

function check(what: string, figure: string, met: boolean): void {
  console.log(`${met ? "ok  " : "MISS"}  ${what}: ${figure}`);
  if (!met) process.exitCode = 1;
}

function checkRate(what: string, happens: (run: number) => boolean, least: number, most: number) {
  const count = range(0, runs).filter(happens).length;
  check(what, `${count} of ${runs}`, count >= least * runs && count <= most * runs);
}

const list = (found: Found): string =>
  found.map(({ year, kind }) => `${year} ${kind}`).join(", ") || "none";

async function checkSample({ epochs }: Services, found: Found, inDecades: Found): Promise<void> {
  check("3 to 9 boundaries", String(found.length), found.length >= 3 && found.length <= 9);
  check("3 or more as decade files", String(inDecades.length), inDecades.length >= 3);
  const { squares, bestGuess, randomBaseline, largestBaseline } = (await epochs.emotions("all"))
    .accuracy!;
  for (const [method, accuracy] of Object.entries({ squares, bestGuess }))
    check(
      `characterisation by ${method}, twice the random baseline`,
      `${mean(accuracy).toFixed(3)} against ${randomBaseline.toFixed(3)} (largest epoch ${largestBaseline.toFixed(3)})`,
      mean(accuracy) >= 2 * randomBaseline,
    );
}

async function checkCorpus(services: Services, path: string): Promise<void> {
  await readPaths(services, [path], {});
  const { boundaries } = await services.epochs.timeline();
  console.log(`\n${basename(path)}: ${list(boundaries)}`);
  for (const { from, to, kind } of KNOWN[basename(path)] ?? []) {
    const near = boundaries.filter(({ year }) => year >= from && year <= to);
    const met = near.some((boundary) => !kind || boundary.kind === kind);
    check(`a ${kind ?? "boundary"} in ${from}-${to}`, list(near), met);
  }

  const { passages, years } = await passageTable(services.study);
  const inDecades = boundariesOf(asDecadeFiles(passages));
  console.log(`      as decade files: ${list(inDecades)}`);
  if (path === SAMPLE) await checkSample(services, boundaries, inDecades);
  const finds = (make: (random: () => number) => typeof years) => (run: number) =>
    boundariesOf(make(seededRandom(run, 7))).length > 0;
  checkRate(
    "any boundary, years shuffled",
    finds((random) => shuffledYears(years, random)),
    0,
    0.05,
  );
  for (const length of [1, 10])
    checkRate(
      `any boundary, text dealt in runs of ${length} passages`,
      finds((random) => dealt(passages, length, random)),
      0,
      0.1,
    );
}

for (const path of [SAMPLE, ...corpora])
  await withStudy({}, (services) => checkCorpus(services, path));

for (const path of options.unchanged)
  await withStudy({}, async (services) => {
    await readPaths(services, [path], {});
    const { boundaries } = await services.epochs.timeline();
    check(`no boundary in ${path}`, list(boundaries), boundaries.length === 0);
  });

for (const process of options["skip-simulations"] ? [] : PROCESSES) {
  console.log(`\n${process}, ${SIMULATED.terms} terms, ${SIMULATED.years} years`);
  const hasBreak = (seed: number): boolean =>
    boundariesOf(simulatedTable({ ...SIMULATED, process, seed })).some(
      ({ kind }) => kind === "break",
    );
  const findsStep = (run: number): boolean => {
    const year = 10 + ((run * 37) % (SIMULATED.years - 20));
    const step = { year, size: process === "random walk" ? 2 : 1 };
    const table = simulatedTable({ ...SIMULATED, process, seed: runs + run, step });
    return boundariesOf(table).some((found) => Math.abs(found.year - table.dates[year].from) <= 1);
  };
  checkRate("a break where there is none", hasBreak, 0, 0.05);
  checkRate("a step found within a year", findsStep, 0.9, 1);
}
