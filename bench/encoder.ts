// An encoder's speed on one thread of Node and of Chromium, and its agreement with PyTorch:
//   node scripts/run.js bench/encoder.ts ENCODER [REFERENCE.json]
// REFERENCE is what encoders/recipe/reference.py prints for awkward-passages.json.
import { readFileSync } from "node:fs";
import { range } from "../src/numeric/indices";
import { diagonalOf, normaliseRow, products, rowCount, stack } from "../src/numeric/rows";
import { openEncoder } from "../src/platform/node/encoders";
import { trialInChromium } from "./encoder/in-chromium";
import { trial } from "./encoder/trial";

async function clock(): Promise<number> {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

async function main([name, reference]: string[]): Promise<void> {
  const files = await openEncoder(name);
  const trials = { Node: await trial(files, clock), Chromium: await trialInChromium(files) };
  for (const [place, { points, passagesPerSecond }] of Object.entries(trials)) {
    console.log(`${place}: ${Math.round(passagesPerSecond)} passages a second of processor time`);
    if (!reference) continue;
    const rows = stack(JSON.parse(readFileSync(reference, "utf8")));
    range(0, rowCount(rows)).forEach((row) => normaliseRow(rows, row));
    const cosines = diagonalOf(products(rows, { ...rows, values: Float64Array.from(points) }));
    console.log(`  least cosine with PyTorch: ${Math.min(...cosines).toFixed(4)}`);
  }
}

void main(process.argv.slice(2));
