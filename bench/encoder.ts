// An encoder's speed on one thread, and its agreement with PyTorch's points if they are given:
//   node scripts/run.js bench/encoder.ts ENCODER [REFERENCE.json]
// REFERENCE is what encoders/recipe/reference.py prints for awkward-passages.json.
import { readFileSync } from "node:fs";
import awkward from "../src/analyses/contexts/encoder/awkward-passages.json";
import { Encoder } from "../src/analyses/contexts/encoder/encoder";
import { encoderJobs } from "../src/analyses/contexts/encoder/jobs";
import { range } from "../src/numeric/indices";
import { dotRows, stack } from "../src/numeric/rows";
import { openEncoder } from "../src/platform/node/encoders";
import { inlinePool } from "../src/ports/pool";

/** With a number, the use and the two marks at the ends, 40 tokens of the English model. */
const SIDE =
  "the people of this country have long been told that a new government would bring them peace and";

async function cpuSeconds<T>(work: () => Promise<T>): Promise<[T, number]> {
  const start = process.cpuUsage();
  const result = await work();
  const { user, system } = process.cpuUsage(start);
  return [result, (user + system) / 1e6];
}

async function main([name, reference]: string[]): Promise<void> {
  const open = async () => Encoder.open(await openEncoder(name), inlinePool(encoderJobs));
  const [encoder, opening] = await cpuSeconds(open);
  console.log(`Checked and opened in ${opening.toFixed(2)} s of processor time`);
  const points = await encoder.read(awkward);
  if (reference) {
    const expected = stack(JSON.parse(readFileSync(reference, "utf8")));
    const cosines = awkward.map((_, row) => dotRows(points, row, expected, row).toFixed(4));
    console.log(`Cosines with PyTorch: ${cosines.join(" ")}`);
  }
  const passages = range(0, 280).map((n) => ({
    before: `${n} ${SIDE} `,
    match: "work",
    after: ` ${SIDE}`,
  }));
  await encoder.read(passages.splice(0, 40));
  const [, seconds] = await cpuSeconds(() => encoder.read(passages));
  console.log(`${Math.round(passages.length / seconds)} passages a second of processor time`);
}

void main(process.argv.slice(2));
